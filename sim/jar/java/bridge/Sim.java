package simrun;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * What the jar calls in place of the JDK's clock, random numbers and thread-locals. The Loader
 * sends a call here if one of the nested classes has a method of its name and type, with the
 * receiver as a first parameter.
 */
public final class Sim {
    /** The purposes of a draw, as Go's package draw numbers them. */
    private static final int QUEUE_SEED = 0, RESET = 1, WORST_SEED = 2, SHUFFLE = 3, OTHER = 4, PURPOSES = 5;

    private static final Random ANY = new Draws(OTHER);
    private static final Random TIES = new Draws(SHUFFLE);

    private static Link link;
    private static Thread bridgeThread;

    /** The time of the call in progress, and who makes it. */
    static long nowMillis;
    static Producer producer;
    static int thread;

    private Sim() {
    }

    static void attach(Link to) {
        link = to;
        bridgeThread = Thread.currentThread();
    }

    /** Is false on a thread that the jar started, which stands for no simulated thread. */
    private static boolean simulated() {
        return Thread.currentThread() == bridgeThread && producer != null;
    }

    /** Stands for System, Math, Instant and Collections. */
    public static final class Statics {
        public static long currentTimeMillis() {
            return nowMillis;
        }

        public static long nanoTime() {
            return nowMillis * 1_000_000;
        }

        public static Instant now() {
            return Instant.ofEpochMilli(nowMillis);
        }

        public static double random() {
            return ANY.nextDouble();
        }

        public static void shuffle(List<?> list) {
            Collections.shuffle(list, TIES);
        }

        public static void shuffle(List<?> list, Random ignored) {
            shuffle(list);
        }
    }

    /** Stands for Random and its relatives. */
    public static final class Randoms {
        public static int nextInt(Object random) {
            return new Draws(purposeOfCaller()).nextInt();
        }

        public static int nextInt(Object random, int bound) {
            return new Draws(purposeOfCaller()).nextInt(bound);
        }

        public static int nextInt(Object random, int origin, int bound) {
            return (int) nextLong(random, origin, bound);
        }

        public static long nextLong(Object random) {
            return ANY.nextLong();
        }

        public static long nextLong(Object random, long bound) {
            return nextLong(random, 0, bound);
        }

        public static long nextLong(Object random, long origin, long bound) {
            if (origin >= bound) {
                throw new IllegalArgumentException("empty range");
            }
            return origin + Long.remainderUnsigned(ANY.nextLong(), bound - origin);
        }

        public static double nextDouble(Object random) {
            return ANY.nextDouble();
        }

        public static double nextDouble(Object random, double bound) {
            return ANY.nextDouble() * bound;
        }

        public static double nextDouble(Object random, double origin, double bound) {
            return origin + ANY.nextDouble() * (bound - origin);
        }

        public static float nextFloat(Object random) {
            return ANY.nextFloat();
        }

        public static boolean nextBoolean(Object random) {
            return ANY.nextBoolean();
        }

        public static double nextGaussian(Object random) {
            return new Draws(OTHER).nextGaussian(); // a kept Random would carry every second value over
        }
    }

    /** Stands for ThreadLocal, with a value for each simulated thread. */
    public static final class Locals {
        public static Object get(Object receiver) {
            ThreadLocal<?> local = (ThreadLocal<?>) receiver;
            if (!simulated()) {
                return local.get();
            }
            Map<Object, Object> values = producer.locals(thread);
            if (!values.containsKey(local)) {
                values.put(local, local.get()); // runs its initialValue
                local.remove();
            }
            return values.get(local);
        }

        @SuppressWarnings("unchecked")
        public static void set(Object local, Object value) {
            if (simulated()) {
                producer.locals(thread).put(local, value);
            } else {
                ((ThreadLocal<Object>) local).set(value);
            }
        }

        public static void remove(Object local) {
            if (simulated()) {
                producer.locals(thread).remove(local);
            } else {
                ((ThreadLocal<?>) local).remove();
            }
        }
    }

    /** Tells the two counters apart, which are of one class, by who is advancing them. */
    private static int purposeOfCaller() {
        int purpose = OTHER;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().endsWith(".ThreadLocalIndex")) {
                if (frame.getMethodName().equals("reset")) {
                    return RESET;
                }
                purpose = QUEUE_SEED;
            } else if (purpose == QUEUE_SEED) {
                return frame.getClassName().endsWith(".LatencyFaultToleranceImpl") ? WORST_SEED : QUEUE_SEED;
            }
        }
        return purpose;
    }

    /** The calling thread's stream for one purpose. Its ints are those of Go's package draw. */
    private static final class Draws extends Random {
        private static final long serialVersionUID = 1;

        private final int purpose;

        Draws(int purpose) {
            super(0);
            this.purpose = purpose;
        }

        @Override
        public long nextLong() {
            if (!simulated()) {
                return new Random().nextLong();
            }
            int key = thread * PURPOSES + purpose;
            ByteBuffer drawn = producer.drawn.get(key);
            if (drawn == null || !drawn.hasRemaining()) {
                try {
                    drawn = link.draws(producer.number, thread, purpose);
                } catch (IOException simrunHasGone) {
                    Runtime.getRuntime().halt(0);
                }
                producer.drawn.put(key, drawn);
            }
            return drawn.getLong();
        }

        @Override
        protected int next(int bits) {
            return nextInt() >>> (32 - bits);
        }

        @Override
        public int nextInt() {
            return (int) nextLong();
        }

        @Override
        public int nextInt(int bound) {
            if (bound <= 0) {
                throw new IllegalArgumentException("empty range");
            }
            return (int) Long.remainderUnsigned(nextLong(), bound);
        }
    }
}
