package org.jvm2spirv.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Atomics on a byte buffer in native order. A heap or unaligned buffer has none, so it is locked.
 */
final class BufferAtomics {
  private static final VarHandle INTS =
      MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private BufferAtomics() {}

  static int compareAndExchange(ByteBuffer bytes, int index, int expected, int value) {
    if (hasAtomics(bytes, index, Integer.BYTES)) {
      return (int) INTS.compareAndExchange(bytes, index, expected, value);
    }
    synchronized (bytes) {
      int found = bytes.getInt(index);
      if (found == expected) {
        bytes.putInt(index, value);
      }
      return found;
    }
  }

  static long compareAndExchange(ByteBuffer bytes, int index, long expected, long value) {
    if (hasAtomics(bytes, index, Long.BYTES)) {
      return (long) LONGS.compareAndExchange(bytes, index, expected, value);
    }
    synchronized (bytes) {
      long found = bytes.getLong(index);
      if (found == expected) {
        bytes.putLong(index, value);
      }
      return found;
    }
  }

  private static boolean hasAtomics(ByteBuffer bytes, int index, int size) {
    return bytes.isDirect() && bytes.alignmentOffset(index, size) == 0;
  }
}
