package org.apache.rocketmq.common.constant;

/** Stands in for the permission bits. */
public class PermName {
    public static boolean isWriteable(int bits) { return (bits & 2) != 0; }
}
