package org.apache.rocketmq.common.protocol.route;

import java.util.List;

/** Stands in for a route. */
public class TopicRouteData {
    private List<QueueData> queueDatas;
    private List<BrokerData> brokerDatas;

    public List<QueueData> getQueueDatas() { return queueDatas; }
    public void setQueueDatas(List<QueueData> value) { queueDatas = value; }
    public List<BrokerData> getBrokerDatas() { return brokerDatas; }
    public void setBrokerDatas(List<BrokerData> value) { brokerDatas = value; }
}
