package simrun;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * As much of the class file format as it takes to find calls and point them elsewhere. Nothing
 * moves but the end of the constant pool, so jumps and stack maps stay valid.
 */
final class ClassFile {
    static final int INVOKEVIRTUAL = 182, INVOKESTATIC = 184, INVOKEINTERFACE = 185;

    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, NAME_AND_TYPE = 12,
        METHOD_HANDLE = 15;
    private static final int HANDLE_OF_STATIC = 6;
    private static final int IINC = 132, TABLESWITCH = 170, LOOKUPSWITCH = 171, WIDE = 196;

    /** The size of a constant after its tag, by tag. */
    private static final int[] CONSTANT_SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    /** The size of an instruction by opcode, twenty to a string; 0 where it varies. */
    private static final String INSTRUCTION_SIZES = "11111111111111112323" + "32222211111111111111"
        + "11111111111111222221" + "11111111111111111111" + "11111111111111111111" + "11111111111111111111"
        + "11111111111131111111" + "11111111111113333333" + "33333333320011111133" + "33333553231133110433" + "55";

    /** Where each call instruction starts. */
    final List<Integer> calls = new ArrayList<>();
    /** Where the operand of each method reference such as System::nanoTime starts. */
    final List<Integer> staticHandles = new ArrayList<>();
    /** The type of each static field, after "final " if it is. */
    final List<String> staticFields = new ArrayList<>();

    private final ByteBuffer bytes;
    private final int[] constants;
    private final int poolEnd;
    private final Pool added;

    ClassFile(byte[] content) {
        bytes = ByteBuffer.wrap(content);
        constants = new int[u2(8)];
        int at = 10;
        for (int i = 1; i < constants.length; i++) {
            int tag = u1(at);
            constants[i] = ++at;
            if (tag == METHOD_HANDLE && u1(at) == HANDLE_OF_STATIC) {
                staticHandles.add(at + 1);
            } else if (tag == LONG || tag == DOUBLE) {
                i++;
            }
            at += CONSTANT_SIZES[tag] + (tag == UTF8 ? u2(at) : 0);
        }
        poolEnd = at;
        added = new Pool(constants.length);
        int fields = at + 8 + 2 * u2(at + 6);
        readMembers(readMembers(fields, true), false);
    }

    private int readMembers(int at, boolean areFields) {
        int members = u2(at);
        at += 2;
        while (members-- > 0) {
            int access = u2(at);
            boolean synthetic = (access & 0x1000) != 0;
            if (areFields && Modifier.isStatic(access) && !synthetic) {
                staticFields.add((Modifier.isFinal(access) ? "final " : "") + text(u2(at + 4)));
            }
            int attributes = u2(at + 6);
            for (at += 8; attributes-- > 0; at += 6 + bytes.getInt(at + 2)) {
                if (text(u2(at)).equals("Code")) {
                    findCalls(at + 14, bytes.getInt(at + 10));
                }
            }
        }
        return at;
    }

    private void findCalls(int code, int length) {
        for (int at = code; at < code + length; ) {
            int opcode = u1(at);
            int aligned = code + ((at - code + 4) & ~3);
            if (opcode == INVOKEVIRTUAL || opcode == INVOKESTATIC || opcode == INVOKEINTERFACE) {
                calls.add(at);
            }
            if (opcode == TABLESWITCH) {
                at = aligned + 12 + 4 * (bytes.getInt(aligned + 8) - bytes.getInt(aligned + 4) + 1);
            } else if (opcode == LOOKUPSWITCH) {
                at = aligned + 8 + 8 * bytes.getInt(aligned + 4);
            } else if (opcode == WIDE) {
                at += u1(at + 1) == IINC ? 6 : 4;
            } else {
                at += INSTRUCTION_SIZES.charAt(opcode) - '0';
            }
        }
    }

    int u1(int at) {
        return bytes.get(at) & 0xff;
    }

    private int u2(int at) {
        return bytes.getChar(at);
    }

    private String text(int index) {
        return new String(bytes.array(), constants[index] + 2, u2(constants[index]), StandardCharsets.UTF_8);
    }

    /** Returns the method that the operand at an offset names. */
    Target target(int operand) {
        int method = constants[u2(operand)];
        int nameAndType = constants[u2(method + 2)];
        return new Target(text(u2(constants[u2(method)])), text(u2(nameAndType)), text(u2(nameAndType + 2)));
    }

    void retarget(int operand, Target target) throws IOException {
        bytes.putChar(operand, (char) added.method(target));
    }

    /** Makes the call at an offset a static one, padded with nop to its old size. */
    void makeStatic(int call) {
        if (u1(call) == INVOKEINTERFACE) {
            bytes.putChar(call + 3, (char) 0);
        }
        bytes.put(call, (byte) INVOKESTATIC);
    }

    byte[] toBytes() {
        byte[] old = bytes.array();
        byte[] more = added.content.toByteArray();
        return ByteBuffer.allocate(old.length + more.length)
            .put(old, 0, poolEnd).put(more).put(old, poolEnd, old.length - poolEnd)
            .putChar(8, (char) added.next).array();
    }

    /**
     * Returns a class whose one static method returns zero, false or null; or an empty interface, if
     * the target names no method.
     */
    static byte[] stub(Target target) throws IOException {
        Pool pool = new Pool(1);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(body);
        boolean empty = target.name == null;
        shorts(out, empty ? 0x601 : 0x21, pool.type(target.owner), pool.type("java/lang/Object"), 0, 0, empty ? 0 : 1);
        if (!empty) {
            byte[] code = returnZero(target.type.charAt(target.type.indexOf(')') + 1));
            shorts(out, 0x9, pool.text(target.name), pool.text(target.type), 1);
            shorts(out, pool.text("Code"), 0, 12 + code.length, 2, 255, 0, code.length);
            out.write(code);
            shorts(out, 0, 0);
        }
        shorts(out, 0);
        return ByteBuffer.allocate(10 + pool.content.size() + body.size())
            .putInt(0xcafebabe).putInt(49).putChar((char) pool.next)
            .put(pool.content.toByteArray()).put(body.toByteArray()).array();
    }

    private static byte[] returnZero(char type) {
        switch (type) {
            case 'V': return new byte[] {(byte) 177};
            case 'J': return new byte[] {9, (byte) 173};
            case 'F': return new byte[] {11, (byte) 174};
            case 'D': return new byte[] {14, (byte) 175};
            case 'L': case '[': return new byte[] {1, (byte) 176};
            default: return new byte[] {3, (byte) 172};
        }
    }

    private static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }

    /** A method, in the class file's notation. */
    static final class Target {
        final String owner, name, type;

        Target(String owner, String name, String type) {
            this.owner = owner;
            this.name = name;
            this.type = type;
        }
    }

    /** New constants. Each method adds one and returns its index. */
    private static final class Pool {
        final ByteArrayOutputStream content = new ByteArrayOutputStream();
        private final DataOutputStream out = new DataOutputStream(content);
        int next;

        Pool(int first) {
            next = first;
        }

        int text(String text) throws IOException {
            out.writeByte(UTF8);
            out.writeUTF(text);
            return next++;
        }

        int type(String name) throws IOException {
            return add(CLASS, text(name));
        }

        int method(Target target) throws IOException {
            return add(METHOD, type(target.owner), add(NAME_AND_TYPE, text(target.name), text(target.type)));
        }

        private int add(int tag, int... indexes) throws IOException {
            out.writeByte(tag);
            shorts(out, indexes);
            return next++;
        }
    }
}
