package org.jvm2spirv.core.jni;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** What the native side can copy from and to: a primitive array, or a direct byte buffer. */
public final class HostData {
  private HostData() {}

  /** The bytes that an array or a direct buffer holds. */
  public static long sizeOf(Object data) {
    return data instanceof ByteBuffer bytes
        ? bytes.capacity()
        : (long) Array.getLength(data) * elementSize(data);
  }

  /** The bytes of one element. */
  public static int elementSize(Object data) {
    return switch (typeOf(data)) {
      case 'J', 'D' -> 8;
      case 'I', 'F' -> 4;
      case 'S', 'C' -> 2;
      default -> 1;
    };
  }

  /** The descriptor of an array's elements, or 0 for a direct buffer. */
  static char typeOf(Object data) {
    if (data instanceof ByteBuffer bytes && bytes.isDirect()) {
      return 0;
    }
    String name = data.getClass().getName();
    if (name.length() != 2 || name.charAt(0) != '[') {
      throw new IllegalArgumentException(name + " is not a primitive array or a direct buffer");
    }
    return name.charAt(1);
  }
}
