package org.apache.rocketmq.client;

/** Stands in for the settings that MQFaultStrategy reads, where the real class cannot be loaded. */
public class ClientConfig {
    public int getDetectInterval() { return 2000; }
    public int getDetectTimeout() { return 200; }
    public boolean isStartDetectorEnable() { return false; }
    public boolean isSendLatencyEnable() { return false; }
}
