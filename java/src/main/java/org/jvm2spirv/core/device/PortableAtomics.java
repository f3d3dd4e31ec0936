package org.jvm2spirv.core.device;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static org.jvm2spirv.core.device.Intrinsics.onDevice;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jvm2spirv.core.Memory;

/**
 * {@link Atomics} for code that runs both on a device and on the JVM, where each is a loop around a
 * compare-and-exchange.
 */
public final class PortableAtomics {
  private PortableAtomics() {}

  public static int update(int operation, int[] array, int index, int value) {
    if (onDevice()) {
      return Atomics.update(operation, array, index, value);
    }
    int seen = array[index];
    int old;
    do {
      old = seen;
      seen = compareAndExchange(array, index, old, (int) apply(operation, old, value));
    } while (seen != old);
    return old;
  }

  public static int update(int operation, Memory memory, long offset, int value) {
    if (onDevice()) {
      return Atomics.update(operation, memory, offset, value);
    }
    int seen = memory.getInt(offset);
    int old;
    do {
      old = seen;
      seen = compareAndExchange(memory, offset, old, (int) apply(operation, old, value));
    } while (seen != old);
    return old;
  }

  public static long update(int operation, long[] array, int index, long value) {
    if (onDevice()) {
      return Atomics.update(operation, array, index, value);
    }
    long seen = array[index];
    long old;
    do {
      old = seen;
      seen = compareAndExchange(array, index, old, apply(operation, old, value));
    } while (seen != old);
    return old;
  }

  public static long update(int operation, Memory memory, long offset, long value) {
    if (onDevice()) {
      return Atomics.update(operation, memory, offset, value);
    }
    long seen = memory.getLong(offset);
    long old;
    do {
      old = seen;
      seen = compareAndExchange(memory, offset, old, apply(operation, old, value));
    } while (seen != old);
    return old;
  }

  public static float update(int operation, float[] array, int index, float value) {
    if (onDevice()) {
      return Atomics.update(operation, array, index, value);
    }
    float seen = array[index];
    float old;
    do {
      old = seen;
      seen = compareAndExchange(array, index, old, (float) apply(operation, old, value));
    } while (floatToRawIntBits(seen) != floatToRawIntBits(old));
    return old;
  }

  public static float update(int operation, Memory memory, long offset, float value) {
    if (onDevice()) {
      return Atomics.update(operation, memory, offset, value);
    }
    float seen = memory.getFloat(offset);
    float old;
    do {
      old = seen;
      seen = compareAndExchange(memory, offset, old, (float) apply(operation, old, value));
    } while (floatToRawIntBits(seen) != floatToRawIntBits(old));
    return old;
  }

  public static double update(int operation, double[] array, int index, double value) {
    if (onDevice()) {
      return Atomics.update(operation, array, index, value);
    }
    double seen = array[index];
    double old;
    do {
      old = seen;
      seen = compareAndExchange(array, index, old, apply(operation, old, value));
    } while (doubleToRawLongBits(seen) != doubleToRawLongBits(old));
    return old;
  }

  public static double update(int operation, Memory memory, long offset, double value) {
    if (onDevice()) {
      return Atomics.update(operation, memory, offset, value);
    }
    double seen = memory.getDouble(offset);
    double old;
    do {
      old = seen;
      seen = compareAndExchange(memory, offset, old, apply(operation, old, value));
    } while (doubleToRawLongBits(seen) != doubleToRawLongBits(old));
    return old;
  }

  public static int compareAndExchange(int[] array, int index, int expected, int value) {
    return onDevice()
        ? Atomics.compareAndExchange(array, index, expected, value)
        : (int) Handles.INTS.compareAndExchange(array, index, expected, value);
  }

  public static int compareAndExchange(Memory memory, long offset, int expected, int value) {
    return onDevice()
        ? Atomics.compareAndExchange(memory, offset, expected, value)
        : memory.compareAndExchangeInt(offset, expected, value);
  }

  public static long compareAndExchange(long[] array, int index, long expected, long value) {
    return onDevice()
        ? Atomics.compareAndExchange(array, index, expected, value)
        : (long) Handles.LONGS.compareAndExchange(array, index, expected, value);
  }

  public static long compareAndExchange(Memory memory, long offset, long expected, long value) {
    return onDevice()
        ? Atomics.compareAndExchange(memory, offset, expected, value)
        : memory.compareAndExchangeLong(offset, expected, value);
  }

  public static float compareAndExchange(float[] array, int index, float expected, float value) {
    return onDevice()
        ? Atomics.compareAndExchange(array, index, expected, value)
        : (float) Handles.FLOATS.compareAndExchange(array, index, expected, value);
  }

  public static float compareAndExchange(Memory memory, long offset, float expected, float value) {
    return onDevice()
        ? Atomics.compareAndExchange(memory, offset, expected, value)
        : intBitsToFloat(
            memory.compareAndExchangeInt(
                offset, floatToRawIntBits(expected), floatToRawIntBits(value)));
  }

  public static double compareAndExchange(
      double[] array, int index, double expected, double value) {
    return onDevice()
        ? Atomics.compareAndExchange(array, index, expected, value)
        : (double) Handles.DOUBLES.compareAndExchange(array, index, expected, value);
  }

  public static double compareAndExchange(
      Memory memory, long offset, double expected, double value) {
    return onDevice()
        ? Atomics.compareAndExchange(memory, offset, expected, value)
        : longBitsToDouble(
            memory.compareAndExchangeLong(
                offset, doubleToRawLongBits(expected), doubleToRawLongBits(value)));
  }

  private static long apply(int operation, long old, long value) {
    return switch (operation) {
      case Atomics.EXCHANGE -> value;
      case Atomics.ADD -> old + value;
      case Atomics.MIN -> Math.min(old, value);
      case Atomics.MAX -> Math.max(old, value);
      case Atomics.AND -> old & value;
      case Atomics.OR -> old | value;
      case Atomics.XOR -> old ^ value;
      default -> old;
    };
  }

  /** Serves floats too: a double has enough bits that rounding their sum twice does no harm. */
  private static double apply(int operation, double old, double value) {
    return switch (operation) {
      case Atomics.EXCHANGE -> value;
      case Atomics.ADD -> old + value;
      case Atomics.MIN -> Math.min(old, value);
      case Atomics.MAX -> Math.max(old, value);
      default -> old;
    };
  }

  private static final class Handles {
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    private Handles() {}
  }
}
