package simrun;

import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a client jar's selection classes for simrun, which is at the other end of stdin and stdout.
 * The arguments are the folder of stand-ins, then the user's class path. protocol.go describes the
 * calls.
 */
public final class Bridge {
    private static final int HELLO = 0, CREATE = 1, INSTALL = 2, RELEASE = 3, SELECT = 4, UPDATE = 5,
        NOTE = 6, TRACKED = 7, MARK_REACHABLE = 8, REMOVE = 9, FORGET_ALL = 10;

    private final String[] paths;
    private final List<Producer> producers = new ArrayList<>();
    private final Watchdog watchdog = new Watchdog();
    private Client client;

    private Bridge(String[] paths) {
        this.paths = paths;
    }

    public static void main(String[] args) throws IOException {
        // Whatever the jar prints must not be taken for a reply.
        System.setOut(System.err);
        Link link = new Link();
        Sim.attach(link);
        Bridge bridge = new Bridge(args);
        try {
            while (true) {
                bridge.answer(link.read(), link);
            }
        } catch (EOFException simrunHasGone) {
            // Falls through: threads and shutdown hooks of the jar must not keep the JVM alive.
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private void answer(ByteBuffer calls, Link link) throws IOException {
        try {
            DataOutputStream reply = link.begin();
            while (calls.hasRemaining()) {
                watchdog.enter();
                run(calls, reply);
                watchdog.leave();
            }
            link.finish();
        } catch (Throwable thrown) {
            while (thrown instanceof InvocationTargetException) {
                thrown = thrown.getCause();
            }
            link.fail(thrown);
        }
    }

    private void run(ByteBuffer in, DataOutputStream reply) throws Exception {
        int call = in.get();
        int number = in.getInt();
        Sim.nowMillis = in.getLong();
        Sim.thread = 0;
        if (call == HELLO) {
            client = Client.link(paths);
            reply.writeBoolean(client.showsTable);
            reply.writeBoolean(client.idleWhenOff);
        } else if (call == CREATE) {
            Producer producer = new Producer(number);
            producers.add(producer);
            producer.start(client.forNewProcess(), in.get() != 0, Link.longs(in), Link.longs(in));
        } else if (call == FORGET_ALL) {
            producers.clear();
            Sim.producer = null;
        } else {
            Sim.producer = producers.get(number);
            runOn(Sim.producer, call, in, reply);
        }
    }

    private static void runOn(Producer producer, int call, ByteBuffer in, DataOutputStream reply) throws Exception {
        switch (call) {
            case INSTALL:
                producer.install(in.getInt(), in);
                break;
            case RELEASE:
                producer.release(in.getInt());
                break;
            case SELECT:
                Sim.thread = in.getInt();
                producer.select(in.getInt(), Link.string(in), in.get() != 0, reply);
                break;
            case UPDATE:
            case NOTE:
                String broker = Link.string(in);
                producer.update(broker, in.getLong(), in.get() != 0, in.get() != 0);
                if (call == UPDATE) {
                    reply.writeLong(producer.availableFrom(broker));
                }
                break;
            case TRACKED:
                Link.write(reply, producer.tracked());
                break;
            case MARK_REACHABLE:
                reply.writeLong(producer.markReachable(Link.string(in)));
                break;
            case REMOVE:
                producer.remove(Link.string(in));
                break;
            default:
                throw new IllegalStateException("unknown call " + call);
        }
    }
}
