package simrun;

import java.io.DataOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** One simulated producer process: its MQFaultStrategy, its queue lists and its threads. */
final class Producer {
    final int number;
    /** Random values that were fetched ahead, by thread and purpose. */
    final Map<Integer, ByteBuffer> drawn = new HashMap<>();

    private final Map<Integer, Map<Object, Object>> locals = new HashMap<>();
    private final Map<Integer, QueueList> lists = new HashMap<>();
    /** The brokers that simrun believes to have an entry. */
    private final Set<String> known = new LinkedHashSet<>();
    private Client client;
    private Object strategy;
    private Map<?, ?> table = Collections.emptyMap();

    Producer(int number) {
        this.number = number;
    }

    /** Makes the strategy. A table that is null stays as the jar has it. */
    void start(Client with, boolean enabled, long[] latencyMax, long[] notAvailableDuration) throws Exception {
        Sim.producer = this;
        client = with;
        strategy = client.newStrategy(enabled);
        if (latencyMax != null) {
            Client.call(strategy, "setLatencyMax", latencyMax);
        }
        if (notAvailableDuration != null) {
            Client.call(strategy, "setNotAvailableDuration", notAvailableDuration);
        }
        if (client.showsTable) {
            table = Client.table(strategy);
        }
    }

    Map<Object, Object> locals(int thread) {
        return locals.computeIfAbsent(thread, unused -> new WeakHashMap<>());
    }

    void install(int list, ByteBuffer route) throws ReflectiveOperationException {
        lists.put(list, new QueueList(client, route));
    }

    void release(int list) {
        lists.remove(list);
    }

    /** Replies with the queue, its slot in the list, and the brokers whose entries have gone. */
    void select(int id, String last, boolean reset, DataOutputStream reply) throws Exception {
        QueueList list = lists.get(id);
        Object queue = client.select(strategy, list.publishInfo, last, reset);
        String broker = queue == null ? null : (String) client.brokerName.invoke(queue);
        if (broker == null) {
            throw new IllegalStateException("selectOneMessageQueue returned " + queue);
        }
        Link.write(reply, broker);
        reply.writeInt((Integer) client.queueId.invoke(queue));
        reply.writeInt(list.slotOf(queue));

        List<String> forgotten = new ArrayList<>();
        if (known.size() != table.size()) {
            forgotten.addAll(known);
            forgotten.removeAll(table.keySet());
            known.removeAll(forgotten);
        }
        Link.write(reply, forgotten);
    }

    void update(String broker, long latency, boolean isolate, boolean reachable) throws ReflectiveOperationException {
        client.update(strategy, broker, latency, isolate, reachable);
        if (table.containsKey(broker)) {
            known.add(broker);
        }
    }

    /** Reads fields and calls nothing, so that watching cannot change what the jar decides. */
    long availableFrom(String broker) throws IllegalAccessException {
        Object item = table.get(broker);
        if (client.availableNeedsReachable && Boolean.FALSE.equals(Client.read(item, "reachableFlag"))) {
            return Long.MAX_VALUE;
        }
        return item == null ? 0 : (Long) Client.read(item, "startTimestamp");
    }

    Collection<?> tracked() {
        return new ArrayList<>(table.keySet());
    }

    long markReachable(String broker) throws ReflectiveOperationException {
        Object item = table.get(broker);
        if (Client.read(item, "reachableFlag") != null) {
            Client.call(item, "setReachable", true);
        }
        return availableFrom(broker);
    }

    void remove(String broker) {
        table.remove(broker);
        known.remove(broker);
    }
}
