package org.apache.rocketmq.common.utils;

/** Stands in for an interface that MQFaultStrategy has from 5.5.0. */
public interface StartAndShutdown {
}
