package org.apache.rocketmq.common.protocol.route;

import java.util.HashMap;

/** Stands in for a broker group's addresses. */
public class BrokerData {
    private String brokerName;
    private String cluster;
    private HashMap<Long, String> brokerAddrs;

    public String getBrokerName() { return brokerName; }
    public void setBrokerName(String value) { brokerName = value; }
    public String getCluster() { return cluster; }
    public void setCluster(String value) { cluster = value; }
    public HashMap<Long, String> getBrokerAddrs() { return brokerAddrs; }
    public void setBrokerAddrs(HashMap<Long, String> value) { brokerAddrs = value; }
}
