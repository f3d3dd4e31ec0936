package org.jvm2spirv.core.reflect;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads just enough of a class file, which the JVM has accepted, to judge one constructor. */
final class RecordConstructor {
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  /** The bytes that follow each tag of the constant pool. */
  private static final int[] ENTRY_SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private static final int ILOAD = 0x15;
  private static final int ALOAD = 0x19;
  private static final int ILOAD_0 = 0x1a;
  private static final int ALOAD_0 = 0x2a;
  private static final int ALOAD_3 = 0x2d;
  private static final int RETURN = 0xb1;
  private static final int PUTFIELD = 0xb5;
  private static final int INVOKESPECIAL = 0xb7;

  private final ByteBuffer in;
  private final int[] entries;

  /** Where the constructor's instructions start, or -1. */
  private int code = -1;

  RecordConstructor(byte[] classFile, String descriptor) {
    in = ByteBuffer.wrap(classFile).position(8);
    entries = new int[in.getChar()];
    for (int i = 1; i < entries.length; i++) {
      int tag = in.get();
      entries[i] = in.position();
      skip(tag == UTF8 ? in.getChar() : ENTRY_SIZES[tag]);
      i += tag == LONG || tag == DOUBLE ? 1 : 0;
    }
    skip(6);
    skip(2 * in.getChar());
    readMembers(descriptor);
    readMembers(descriptor);
  }

  /** Whether it calls Record's constructor, stores each parameter in its field, and returns. */
  boolean onlyAssigns(List<String> names, List<Class<?>> types) {
    if (code < 0) {
      return false;
    }
    in.position(code);
    if (nextByte() != ALOAD_0 || nextByte() != INVOKESPECIAL) {
      return false;
    }
    skip(2);
    int slot = 1;
    for (int i = 0; i < names.size(); i++) {
      if (nextByte() != ALOAD_0
          || loadedSlot() != slot
          || nextByte() != PUTFIELD
          || !memberName(in.getChar()).equals(names.get(i))) {
        return false;
      }
      slot += types.get(i) == long.class || types.get(i) == double.class ? 2 : 1;
    }
    return nextByte() == RETURN;
  }

  private void readMembers(String descriptor) {
    for (int members = in.getChar(); members > 0; members--) {
      skip(2);
      String signature = text(in.getChar()) + text(in.getChar());
      for (int attributes = in.getChar(); attributes > 0; attributes--) {
        if (text(in.getChar()).equals("Code") && signature.equals("<init>" + descriptor)) {
          code = in.position() + 12;
        }
        skip(in.getInt());
      }
    }
  }

  private int loadedSlot() {
    int opcode = nextByte();
    if (opcode >= ILOAD && opcode <= ALOAD) {
      return nextByte();
    }
    return opcode >= ILOAD_0 && opcode <= ALOAD_3 ? (opcode - ILOAD_0) % 4 : -1;
  }

  private String memberName(int reference) {
    int nameAndType = in.getChar(entries[reference] + 2);
    return text(in.getChar(entries[nameAndType]));
  }

  /** A name that is not plain UTF-8 matches nothing, which errs on the safe side. */
  private String text(int index) {
    int at = entries[index];
    return new String(in.array(), at + 2, in.getChar(at), StandardCharsets.UTF_8);
  }

  private int nextByte() {
    return in.get() & 0xff;
  }

  private void skip(int bytes) {
    in.position(in.position() + bytes);
  }
}
