package org.jvm2spirv.core.device;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jvm2spirv.core.Memory;

/**
 * Atomic operations, for device code only. Each returns the old value. An operation is one of the
 * constants here, and must fold to a constant; floating point takes the first five.
 */
public final class Atomics {
  public static final int GET = 0;
  public static final int EXCHANGE = 1;
  public static final int ADD = 2;
  public static final int MIN = 3;
  public static final int MAX = 4;
  public static final int AND = 5;
  public static final int OR = 6;
  public static final int XOR = 7;

  private Atomics() {}

  // Arrays are checked for null and the index; the byte offset into a Memory is not checked.

  public static native int update(int operation, int[] array, int index, int value);

  public static native long update(int operation, long[] array, int index, long value);

  public static native float update(int operation, float[] array, int index, float value);

  public static native double update(int operation, double[] array, int index, double value);

  public static native int update(int operation, Memory memory, long offset, int value);

  public static native long update(int operation, Memory memory, long offset, long value);

  public static native float update(int operation, Memory memory, long offset, float value);

  public static native double update(int operation, Memory memory, long offset, double value);

  public static native int update(int operation, AtomicInteger target, int value);

  public static native long update(int operation, AtomicLong target, long value);

  // Floating point is compared by its bits.

  public static native int compareAndExchange(int[] array, int index, int expected, int value);

  public static native long compareAndExchange(long[] array, int index, long expected, long value);

  public static native float compareAndExchange(
      float[] array, int index, float expected, float value);

  public static native double compareAndExchange(
      double[] array, int index, double expected, double value);

  public static native int compareAndExchange(Memory memory, long offset, int expected, int value);

  public static native long compareAndExchange(
      Memory memory, long offset, long expected, long value);

  public static native float compareAndExchange(
      Memory memory, long offset, float expected, float value);

  public static native double compareAndExchange(
      Memory memory, long offset, double expected, double value);

  public static native int compareAndExchange(AtomicInteger target, int expected, int value);

  public static native long compareAndExchange(AtomicLong target, long expected, long value);
}
