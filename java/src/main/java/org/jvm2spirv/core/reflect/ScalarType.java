package org.jvm2spirv.core.reflect;

import java.util.Locale;

/**
 * The types of the kernel interface. A value of any of them is carried as a word: an integer
 * extended as in Java, or the raw bits of a float or double.
 */
public enum ScalarType {
  BOOLEAN(boolean.class, 1),
  BYTE(byte.class, 1),
  CHAR(char.class, 2),
  SHORT(short.class, 2),
  INT(int.class, 4),
  LONG(long.class, 8),
  FLOAT(float.class, 4),
  DOUBLE(double.class, 8),
  HANDLE(Object.class, 4);

  private static final ScalarType[] ALL = values();

  private final Class<?> javaType;
  private final int bytes;

  ScalarType(Class<?> javaType, int bytes) {
    this.javaType = javaType;
    this.bytes = bytes;
  }

  /** The type that holds a Java type on a device. */
  public static ScalarType of(Class<?> javaType) {
    for (ScalarType type : ALL) {
      if (type.javaType == javaType) {
        return type;
      }
    }
    return HANDLE;
  }

  /** The type that the kernel interface calls {@code name}. */
  public static ScalarType named(String name) {
    for (ScalarType type : ALL) {
      if (type.name().toLowerCase(Locale.ROOT).equals(name)) {
        return type;
      }
    }
    throw new IllegalArgumentException("unknown type in the kernel interface: " + name);
  }

  /** The size of a value on a device. */
  public int bytes() {
    return bytes;
  }

  /** The boxed value of a word; a handle is boxed as an int. */
  public Object box(long word) {
    return switch (this) {
      case BOOLEAN -> (byte) word != 0;
      case BYTE -> (byte) word;
      case CHAR -> (char) word;
      case SHORT -> (short) word;
      case INT, HANDLE -> (int) word;
      case LONG -> word;
      case FLOAT -> Float.intBitsToFloat((int) word);
      case DOUBLE -> Double.longBitsToDouble(word);
    };
  }
}
