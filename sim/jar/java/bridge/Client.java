package simrun;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;

/** The jar's classes, whose constructors and signatures differ from one release to another. */
final class Client {
    private static final String PACKAGE = "org.apache.rocketmq.client.";
    private static final String CONFIG = PACKAGE + "ClientConfig";
    private static final ClassValue<Field[]> FIELDS = new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            return type.getDeclaredFields();
        }
    };

    final Class<?> strategyType, listType, queueType;
    final Constructor<?> newQueue;
    final Method brokerName, queueId;
    private final Method select, update;
    private final Loader loader;

    /** Says that the fault table is where upstream keeps it, so that it can be watched. */
    boolean showsTable;
    /** Says that updates leave the table alone while sendLatencyFaultEnable is off. */
    boolean idleWhenOff;
    /** Says that an unreachable broker counts as unavailable whatever the time. */
    boolean availableNeedsReachable;

    private Client(Loader loader) throws ReflectiveOperationException {
        this.loader = loader;
        strategyType = loader.loadClass(PACKAGE + "latency.MQFaultStrategy");
        listType = loader.loadClass(PACKAGE + "impl.producer.TopicPublishInfo");
        select = withOptionalFlag("selectOneMessageQueue", listType, String.class, boolean.class);
        update = withOptionalFlag("updateFaultItem", String.class, long.class, boolean.class, boolean.class);
        queueType = select.getReturnType();
        newQueue = queueType.getConstructor(String.class, String.class, int.class);
        brokerName = queueType.getMethod("getBrokerName");
        queueId = queueType.getMethod("getQueueId");
    }

    /** Loads the classes and tries them out. */
    static Client link(String[] paths) throws Exception {
        try {
            return new Client(new Loader(paths, null)).examined();
        } catch (InvocationTargetException | LinkageError e) {
            if (!(e instanceof LinkageError || e.getCause() instanceof LinkageError)) {
                throw e;
            }
            // The real ClientConfig needs half of RocketMQ, and upstream's strategy little of it.
            return new Client(new Loader(paths, CONFIG.replace('.', '/'))).examined();
        }
    }

    /** Learns what the fields above say, from strategies that take no part in a run. */
    private Client examined() throws ReflectiveOperationException {
        Object off = newStrategy(false), on = newStrategy(true);
        update(off, "broker", 0, true, true);
        idleWhenOff = table(off) == null || table(off).isEmpty();
        update(on, "broker", 0, true, false);
        Object item = table(on) == null ? null : table(on).get("broker");
        showsTable = read(item, "startTimestamp") instanceof Long;
        if (showsTable) {
            Sim.nowMillis = (Long) read(item, "startTimestamp") + 1;
            availableNeedsReachable = !(Boolean) call(tolerance(on), "isAvailable", "broker");
        }
        return this;
    }

    /** Returns classes for one simulated process, which must not share static state with another. */
    Client forNewProcess() throws Exception {
        if (!loader.keepsState) {
            return this;
        }
        Client twin = new Client(loader.twin());
        twin.showsTable = showsTable;
        twin.availableNeedsReachable = availableNeedsReachable;
        return twin;
    }

    /** Finds a method of the strategy, to which 5.1.4 added the last parameter. */
    private Method withOptionalFlag(String name, Class<?>... parameters) throws NoSuchMethodException {
        try {
            return strategyType.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            return strategyType.getMethod(name, Arrays.copyOf(parameters, parameters.length - 1));
        }
    }

    /** Makes a strategy. It gets no resolver and no detector, since simrun does the probing. */
    Object newStrategy(boolean enabled) throws ReflectiveOperationException {
        Object strategy;
        try {
            strategy = strategyType.getConstructor().newInstance();
        } catch (NoSuchMethodException e) {
            Class<?> config = loader.loadClass(CONFIG);
            strategy = strategyType
                .getConstructor(config, loader.loadClass(PACKAGE + "latency.Resolver"),
                    loader.loadClass(PACKAGE + "latency.ServiceDetector"))
                .newInstance(config.getConstructor().newInstance(), null, null);
        }
        call(strategy, "setSendLatencyFaultEnable", enabled);
        return strategy;
    }

    Object select(Object strategy, Object list, String last, boolean reset) throws ReflectiveOperationException {
        return select.getParameterCount() == 2
            ? select.invoke(strategy, list, last)
            : select.invoke(strategy, list, last, reset);
    }

    void update(Object strategy, String broker, long latency, boolean isolate, boolean reachable)
        throws ReflectiveOperationException {
        if (update.getParameterCount() == 3) {
            update.invoke(strategy, broker, latency, isolate);
        } else {
            update.invoke(strategy, broker, latency, isolate, reachable);
        }
    }

    static Object tolerance(Object strategy) throws IllegalAccessException {
        return read(strategy, "latencyFaultTolerance");
    }

    /** Returns a strategy's faultItemTable, or null if it has none. */
    static Map<?, ?> table(Object strategy) throws IllegalAccessException {
        Object table = read(tolerance(strategy), "faultItemTable");
        return table instanceof Map ? (Map<?, ?>) table : null;
    }

    /** Reads a field of any visibility. It returns null if there is no such object or field. */
    static Object read(Object object, String name) throws IllegalAccessException {
        for (Class<?> type = object == null ? null : object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : FIELDS.get(type)) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field.get(object);
                }
            }
        }
        return null;
    }

    /** Calls the public method of that name which takes one argument. */
    static Object call(Object object, String name, Object argument) throws ReflectiveOperationException {
        return method(object.getClass(), name).invoke(object, argument);
    }

    /** Looks no further up than it must, as a superclass's methods may name classes that are absent. */
    static Method method(Class<?> of, String name) throws NoSuchMethodException {
        for (Class<?> type = of; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == 1) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(of.getName() + "." + name);
    }
}
