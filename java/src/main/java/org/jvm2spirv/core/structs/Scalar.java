package org.jvm2spirv.core.structs;

import java.util.Locale;
import org.jvm2spirv.core.Memory;

/** The primitive types, as members of a struct. */
public enum Scalar {
  BOOLEAN(1),
  BYTE(Byte.BYTES),
  CHAR(Character.BYTES),
  SHORT(Short.BYTES),
  INT(Integer.BYTES),
  LONG(Long.BYTES),
  FLOAT(Float.BYTES),
  DOUBLE(Double.BYTES);

  private final int bytes;

  Scalar(int bytes) {
    this.bytes = bytes;
  }

  /** The constant for a primitive class or its name. */
  static Scalar named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The size, which is also the alignment. */
  int bytes() {
    return bytes;
  }

  Object load(Memory memory, long offset) {
    return switch (this) {
      case BOOLEAN -> Boolean.valueOf(memory.getByte(offset) != 0);
      case BYTE -> Byte.valueOf(memory.getByte(offset));
      case CHAR -> Character.valueOf(memory.getChar(offset));
      case SHORT -> Short.valueOf(memory.getShort(offset));
      case INT -> Integer.valueOf(memory.getInt(offset));
      case LONG -> Long.valueOf(memory.getLong(offset));
      case FLOAT -> Float.valueOf(memory.getFloat(offset));
      case DOUBLE -> Double.valueOf(memory.getDouble(offset));
    };
  }

  void store(Memory memory, long offset, Object value) {
    switch (this) {
      case BOOLEAN -> memory.putByte(offset, (byte) ((Boolean) value ? 1 : 0));
      case BYTE -> memory.putByte(offset, (Byte) value);
      case CHAR -> memory.putChar(offset, (Character) value);
      case SHORT -> memory.putShort(offset, (Short) value);
      case INT -> memory.putInt(offset, (Integer) value);
      case LONG -> memory.putLong(offset, (Long) value);
      case FLOAT -> memory.putFloat(offset, (Float) value);
      default -> memory.putDouble(offset, (Double) value);
    }
  }
}
