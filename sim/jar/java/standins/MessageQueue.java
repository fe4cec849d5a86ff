package org.apache.rocketmq.common.message;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Stands in for a queue's name. It hashes and sorts as the real one does. */
public class MessageQueue implements Comparable<MessageQueue> {
    private String topic;
    private String brokerName;
    private int queueId;

    public String getTopic() { return topic; }
    public void setTopic(String value) { topic = value; }
    public String getBrokerName() { return brokerName; }
    public void setBrokerName(String value) { brokerName = value; }
    public int getQueueId() { return queueId; }
    public void setQueueId(int value) { queueId = value; }

    public MessageQueue(String topic, String brokerName, int queueId) {
        setTopic(topic);
        setBrokerName(brokerName);
        setQueueId(queueId);
    }

    private List<Object> parts() { return Arrays.asList(brokerName, queueId, topic); }

    @Override public int hashCode() { return parts().hashCode(); }

    @Override public String toString() { return parts().toString(); }

    @Override public boolean equals(Object other) {
        return other instanceof MessageQueue && parts().equals(((MessageQueue) other).parts());
    }

    @Override public int compareTo(MessageQueue other) {
        return Comparator.comparing(MessageQueue::getTopic).thenComparing(MessageQueue::getBrokerName)
            .thenComparingInt(MessageQueue::getQueueId).compare(this, other);
    }
}
