package org.jvm2spirv.core;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Copies between bytes in native order and the elements of any primitive array or NIO buffer. */
final class Elements {
  private Elements() {}

  /** A buffer over part of a primitive array other than a {@code boolean[]}. */
  static Buffer wrap(Object array, int index, int count) {
    return switch (array.getClass().getName()) {
      case "[B" -> ByteBuffer.wrap((byte[]) array, index, count);
      case "[C" -> CharBuffer.wrap((char[]) array, index, count);
      case "[S" -> ShortBuffer.wrap((short[]) array, index, count);
      case "[I" -> IntBuffer.wrap((int[]) array, index, count);
      case "[J" -> LongBuffer.wrap((long[]) array, index, count);
      case "[F" -> FloatBuffer.wrap((float[]) array, index, count);
      default -> DoubleBuffer.wrap((double[]) array, index, count);
    };
  }

  static int size(Buffer elements) {
    if (elements instanceof LongBuffer || elements instanceof DoubleBuffer) {
      return Long.BYTES;
    }
    if (elements instanceof IntBuffer || elements instanceof FloatBuffer) {
      return Integer.BYTES;
    }
    return elements instanceof ByteBuffer ? Byte.BYTES : Short.BYTES;
  }

  /** The bytes as a buffer of the same type as {@code like}. */
  static Buffer view(ByteBuffer bytes, Buffer like) {
    if (like instanceof ByteBuffer) {
      return bytes;
    } else if (like instanceof CharBuffer) {
      return bytes.asCharBuffer();
    } else if (like instanceof ShortBuffer) {
      return bytes.asShortBuffer();
    } else if (like instanceof IntBuffer) {
      return bytes.asIntBuffer();
    } else if (like instanceof LongBuffer) {
      return bytes.asLongBuffer();
    }
    return like instanceof FloatBuffer ? bytes.asFloatBuffer() : bytes.asDoubleBuffer();
  }

  /** Copies what remains of one buffer to another of its type. */
  static void copy(Buffer from, Buffer to) {
    if (to instanceof ByteBuffer bytes) {
      bytes.put((ByteBuffer) from);
    } else if (to instanceof CharBuffer chars) {
      chars.put((CharBuffer) from);
    } else if (to instanceof ShortBuffer shorts) {
      shorts.put((ShortBuffer) from);
    } else if (to instanceof IntBuffer ints) {
      ints.put((IntBuffer) from);
    } else if (to instanceof LongBuffer longs) {
      longs.put((LongBuffer) from);
    } else if (to instanceof FloatBuffer floats) {
      floats.put((FloatBuffer) from);
    } else {
      ((DoubleBuffer) to).put((DoubleBuffer) from);
    }
  }
}
