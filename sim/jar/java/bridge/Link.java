package simrun;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** The frames on stdin and stdout. */
final class Link {
    private static final int DONE = 0, NEEDS_DRAWS = 1, THREW = 2, LACKS_CLASS = 3, UNFIT = 4;

    private final DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    private final ByteArrayOutputStream reply = new ByteArrayOutputStream();

    Link() throws IOException {
        out.writeBytes("\nsimrun bridge\n");
        out.flush();
    }

    ByteBuffer read() throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return ByteBuffer.wrap(frame);
    }

    DataOutputStream begin() {
        reply.reset();
        return new DataOutputStream(reply);
    }

    void finish() throws IOException {
        send(DONE, reply.toByteArray());
    }

    /** Fetches the next few values of one of simrun's random streams, in the middle of a call. */
    ByteBuffer draws(int producer, int thread, int purpose) throws IOException {
        send(NEEDS_DRAWS, ByteBuffer.allocate(12).putInt(producer).putInt(thread).putInt(purpose).array());
        return read();
    }

    void fail(Throwable thrown) throws IOException {
        int kind = THREW;
        String text = thrown + frames(thrown.getStackTrace());
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClassNotFoundException || cause instanceof IncompatibleClassChangeError) {
                kind = LACKS_CLASS;
                text = String.valueOf(cause.getMessage());
            } else if (cause instanceof NoSuchMethodException || cause instanceof ClassFormatError) {
                kind = UNFIT;
                text = cause.toString();
            } else if (cause != thrown && kind == THREW) {
                text += "\ncaused by " + cause;
            }
        }
        send(kind, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Lists the top of a stack, down to where the bridge called the jar. */
    static String frames(StackTraceElement[] stack) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Math.min(stack.length, 8) && !stack[i].getClassName().contains(".reflect."); i++) {
            text.append("\n    at ").append(stack[i]);
        }
        return text.toString();
    }

    private void send(int kind, byte[] body) throws IOException {
        out.writeByte(kind);
        out.writeInt(body.length);
        out.write(body);
        out.flush();
    }

    /** Reads a string, of which the empty one stands for null. */
    static String string(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return text.length == 0 ? null : new String(text, StandardCharsets.UTF_8);
    }

    /** Reads an array, of which a negative length stands for null. */
    static long[] longs(ByteBuffer in) {
        int length = in.getInt();
        long[] values = length < 0 ? null : new long[length];
        for (int i = 0; i < length; i++) {
            values[i] = in.getLong();
        }
        return values;
    }

    static void write(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static void write(DataOutputStream out, Collection<?> texts) throws IOException {
        out.writeInt(texts.size());
        for (Object text : texts) {
            write(out, text.toString());
        }
    }
}
