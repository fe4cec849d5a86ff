package simrun;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import simrun.ClassFile.Target;

/**
 * Loads the user's classes with two kinds of call redirected, and nothing else changed. Calls for
 * the time, a random number or a thread-local go to Sim. Calls of loggers go nowhere, since the real
 * ones write files in the user's home and start threads.
 */
final class Loader extends URLClassLoader {
    private static final Pattern LOGGING = Pattern.compile(
        "org/apache/rocketmq/(logging|client/log)/.*|(.*/)?org/slf4j/.*"
            + "|org/apache/(commons/logging|log4j|logging/log4j)/.*");
    /** Classes whose static fields are known to play no part in selection. */
    private static final Pattern LIBRARY = Pattern.compile(
        "org/apache/rocketmq/(common/|remoting/|client/ClientConfig).*"
            + "|(com/google|org/apache/commons|com/alibaba/fastjson2?|io/netty)/.*");
    private static final Pattern CONSTANT = Pattern.compile("final (.|Ljava/lang/String;|L.*Logger;)");

    /** Where the calls of each JDK class go. */
    private static final Map<String, Class<?>> REPLACED = new HashMap<>();
    /** The stubs that logging calls go to, by class name. */
    private static final Map<String, Target> SILENT = new ConcurrentHashMap<>();

    static {
        replace(Sim.Statics.class, "lang/System", "lang/Math", "lang/StrictMath", "time/Instant", "util/Collections");
        replace(Sim.Randoms.class,
            "util/Random", "util/SplittableRandom", "util/concurrent/ThreadLocalRandom", "security/SecureRandom");
        replace(Sim.Locals.class, "lang/ThreadLocal", "lang/InheritableThreadLocal");
    }

    private final String[] paths;
    private final String forcedStandIn;
    /** Says that a class of the jar's own has a static field that may change. */
    volatile boolean keepsState;

    /**
     * The first path holds the stand-ins, which serve for the classes that the other paths lack, and
     * for the one that forcedStandIn names in any case.
     */
    Loader(String[] paths, String forcedStandIn) throws IOException {
        super(new URL[0], Loader.class.getClassLoader());
        this.paths = paths;
        this.forcedStandIn = forcedStandIn;
        for (int i = 1; i <= paths.length; i++) {
            addURL(new File(paths[i % paths.length]).toURI().toURL());
        }
    }

    /** Returns a loader of the same classes, which shares no static field with this one. */
    Loader twin() throws IOException {
        return new Loader(paths, forcedStandIn);
    }

    private static void replace(Class<?> with, String... owners) {
        for (String owner : owners) {
            REPLACED.put("java/" + owner, with);
        }
    }

    @Override
    protected Class<?> findClass(String dotted) throws ClassNotFoundException {
        try {
            byte[] content = content(dotted.replace('.', '/'));
            if (content == null) {
                throw new ClassNotFoundException(dotted);
            }
            return defineClass(dotted, content, 0, content.length);
        } catch (IOException | IndexOutOfBoundsException e) {
            throw new ClassFormatError("cannot read " + dotted + ": " + e);
        }
    }

    private byte[] content(String name) throws IOException {
        if (SILENT.containsKey(name)) {
            return ClassFile.stub(SILENT.get(name));
        }
        URL source = name.equals(forcedStandIn)
            ? new File(paths[0], name + ".class").toURI().toURL()
            : findResource(name + ".class");
        if (source == null) {
            return LOGGING.matcher(name).matches() ? ClassFile.stub(new Target(name, null, null)) : null;
        }
        ClassFile file = new ClassFile(readAll(source));
        for (String field : file.staticFields) {
            keepsState |= !CONSTANT.matcher(field).matches()
                && !LIBRARY.matcher(name).matches() && !LOGGING.matcher(name).matches();
        }
        redirect(file);
        return file.toBytes();
    }

    private static void redirect(ClassFile file) throws IOException {
        for (int call : file.calls) {
            Target instead = replacement(file.target(call + 1), file.u1(call) != ClassFile.INVOKESTATIC);
            if (instead != null) {
                file.makeStatic(call);
                file.retarget(call + 1, instead);
            }
        }
        for (int handle : file.staticHandles) {
            Target instead = replacement(file.target(handle), false);
            if (instead != null) {
                file.retarget(handle, instead);
            }
        }
    }

    /** Returns the static method to call instead of a target, or null to leave the call alone. */
    private static Target replacement(Target target, boolean hasReceiver) {
        String type = hasReceiver ? "(Ljava/lang/Object;" + target.type.substring(1) : target.type;
        if (LOGGING.matcher(target.owner).matches()) {
            String owner = "simrun/silent/" + type.replace('/', '-').replace(';', ',').replace('[', '*');
            return SILENT.computeIfAbsent(owner, name -> new Target(name, "call", type));
        }
        Class<?> with = REPLACED.get(target.owner);
        for (Method method : with == null ? new Method[0] : with.getDeclaredMethods()) {
            MethodType its = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            if (method.getName().equals(target.name) && its.toMethodDescriptorString().equals(type)) {
                return new Target(with.getName().replace('.', '/'), target.name, type);
            }
        }
        return null;
    }

    private static byte[] readAll(URL source) throws IOException {
        try (InputStream in = source.openStream()) {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            byte[] block = new byte[8192];
            for (int n; (n = in.read(block)) > 0; ) {
                all.write(block, 0, n);
            }
            return all.toByteArray();
        }
    }
}
