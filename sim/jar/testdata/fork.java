package org.apache.rocketmq.client.latency;

import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import org.apache.rocketmq.client.impl.producer.TopicPublishInfo;
import org.apache.rocketmq.common.message.MessageQueue;

/** A patch for 4.9.8. The topic's name, up to a dash, says how it behaves. */
public class MQFaultStrategy {
    private static int sendsOfProcess;
    private static Socket toTest;

    private final LatencyFaultTolerance<String> latencyFaultTolerance = new LatencyFaultToleranceImpl();
    private final ThreadLocal<int[]> sendsOfThread = ThreadLocal.withInitial(() -> new int[1]);
    private final LongSupplier clock = System::nanoTime;
    private final long started = clock.getAsLong();
    private long[] notAvailableDuration = {7000};

    public void setSendLatencyFaultEnable(boolean ignored) {}

    public void setNotAvailableDuration(long[] table) { notAvailableDuration = table; }

    public void updateFaultItem(String broker, long latency, boolean isolate) {
        if (isolate) {
            latencyFaultTolerance.updateFaultItem(broker, latency, notAvailableDuration[0]);
        }
    }

    public MessageQueue selectOneMessageQueue(TopicPublishInfo info, String last) throws Exception {
        List<MessageQueue> queues = info.getMessageQueueList();
        String[] topic = queues.get(0).getTopic().split("-");
        if (topic.length > 1 && toTest == null) {
            toTest = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(topic[1]));
        }
        switch (topic[0]) {
            case "random":
                System.out.println("this is no reply");
                return queues.get(ThreadLocalRandom.current().nextInt(2) + (Math.random() < 0.5 ? 0 : 2));
            case "clock":
                return queues.get((int) ((clock.getAsLong() - started) / 5_000_000_000L % 4));
            case "thread":
                return queues.get(sendsOfThread.get()[0]++ == 0 ? 0 : 1);
            case "process":
                return queues.get(sendsOfProcess++ == 0 ? 0 : 1);
            case "strangeBroker":
                return new MessageQueue(topic[0], "elsewhere", 0);
            case "strangeQueue":
                return new MessageQueue(topic[0], "a", Integer.MAX_VALUE);
            case "throws":
                throw new IllegalStateException("no zone is healthy");
            case "null":
                return null;
            case "exits":
                System.err.println("giving up");
                System.exit(7);
                return null;
            case "needs":
                return queues.get(com.alibaba.fastjson.JSON.toJSONString(1).length());
            case "hangs":
                Thread.sleep(Long.MAX_VALUE);
                return null;
            default:
                MessageQueue queue = info.selectOneMessageQueue(last);
                for (int i = 0; i < queues.size() && !latencyFaultTolerance.isAvailable(queue.getBrokerName()); i++) {
                    queue = info.selectOneMessageQueue(last);
                }
                return queue;
        }
    }
}
