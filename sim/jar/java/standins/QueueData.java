package org.apache.rocketmq.common.protocol.route;

/** Stands in for a broker's share of a topic. */
public class QueueData {
    private String brokerName;
    private int readQueueNums;
    private int writeQueueNums;
    private int perm;

    public String getBrokerName() { return brokerName; }
    public void setBrokerName(String value) { brokerName = value; }
    public int getReadQueueNums() { return readQueueNums; }
    public void setReadQueueNums(int value) { readQueueNums = value; }
    public int getWriteQueueNums() { return writeQueueNums; }
    public void setWriteQueueNums(int value) { writeQueueNums = value; }
    public int getPerm() { return perm; }
    public void setPerm(int value) { perm = value; }
}
