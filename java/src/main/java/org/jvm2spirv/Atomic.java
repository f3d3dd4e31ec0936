package org.jvm2spirv;

import org.jvm2spirv.core.device.Atomics;
import org.jvm2spirv.core.device.PortableAtomics;

/**
 * Atomic operations on the elements of plain, local and resident arrays. Each returns the value
 * that the element had. They order no other access, and are atomic within one launch only.
 *
 * <p>Floating-point {@code min} and {@code max} follow {@link Math}, and {@code compareAndExchange}
 * compares bits. A sum made with {@code add} depends on the order of the work-items; {@link
 * FloatValues#sum} does not.
 */
public final class Atomic {
  private Atomic() {}

  /** Adds the value to the element. */
  public static int add(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.ADD, array, index, value);
  }

  /** Adds the value to the element. */
  public static int add(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.ADD, array.memory, array.address(index), value);
  }

  /** Adds the value to the element. */
  public static long add(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.ADD, array, index, value);
  }

  /** Adds the value to the element. */
  public static long add(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.ADD, array.memory, array.address(index), value);
  }

  /** Adds the value to the element. */
  public static float add(float[] array, int index, float value) {
    return PortableAtomics.update(Atomics.ADD, array, index, value);
  }

  /** Adds the value to the element. */
  public static float add(FloatArray array, long index, float value) {
    return PortableAtomics.update(Atomics.ADD, array.memory, array.address(index), value);
  }

  /** Adds the value to the element. */
  public static double add(double[] array, int index, double value) {
    return PortableAtomics.update(Atomics.ADD, array, index, value);
  }

  /** Adds the value to the element. */
  public static double add(DoubleArray array, long index, double value) {
    return PortableAtomics.update(Atomics.ADD, array.memory, array.address(index), value);
  }

  /** Lowers the element to the value. */
  public static int min(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.MIN, array, index, value);
  }

  /** Lowers the element to the value. */
  public static int min(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.MIN, array.memory, array.address(index), value);
  }

  /** Lowers the element to the value. */
  public static long min(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.MIN, array, index, value);
  }

  /** Lowers the element to the value. */
  public static long min(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.MIN, array.memory, array.address(index), value);
  }

  /** Lowers the element to the value. */
  public static float min(float[] array, int index, float value) {
    return PortableAtomics.update(Atomics.MIN, array, index, value);
  }

  /** Lowers the element to the value. */
  public static float min(FloatArray array, long index, float value) {
    return PortableAtomics.update(Atomics.MIN, array.memory, array.address(index), value);
  }

  /** Lowers the element to the value. */
  public static double min(double[] array, int index, double value) {
    return PortableAtomics.update(Atomics.MIN, array, index, value);
  }

  /** Lowers the element to the value. */
  public static double min(DoubleArray array, long index, double value) {
    return PortableAtomics.update(Atomics.MIN, array.memory, array.address(index), value);
  }

  /** Raises the element to the value. */
  public static int max(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.MAX, array, index, value);
  }

  /** Raises the element to the value. */
  public static int max(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.MAX, array.memory, array.address(index), value);
  }

  /** Raises the element to the value. */
  public static long max(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.MAX, array, index, value);
  }

  /** Raises the element to the value. */
  public static long max(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.MAX, array.memory, array.address(index), value);
  }

  /** Raises the element to the value. */
  public static float max(float[] array, int index, float value) {
    return PortableAtomics.update(Atomics.MAX, array, index, value);
  }

  /** Raises the element to the value. */
  public static float max(FloatArray array, long index, float value) {
    return PortableAtomics.update(Atomics.MAX, array.memory, array.address(index), value);
  }

  /** Raises the element to the value. */
  public static double max(double[] array, int index, double value) {
    return PortableAtomics.update(Atomics.MAX, array, index, value);
  }

  /** Raises the element to the value. */
  public static double max(DoubleArray array, long index, double value) {
    return PortableAtomics.update(Atomics.MAX, array.memory, array.address(index), value);
  }

  /** Sets the element to the value. */
  public static int exchange(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array, index, value);
  }

  /** Sets the element to the value. */
  public static int exchange(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array.memory, array.address(index), value);
  }

  /** Sets the element to the value. */
  public static long exchange(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array, index, value);
  }

  /** Sets the element to the value. */
  public static long exchange(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array.memory, array.address(index), value);
  }

  /** Sets the element to the value. */
  public static float exchange(float[] array, int index, float value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array, index, value);
  }

  /** Sets the element to the value. */
  public static float exchange(FloatArray array, long index, float value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array.memory, array.address(index), value);
  }

  /** Sets the element to the value. */
  public static double exchange(double[] array, int index, double value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array, index, value);
  }

  /** Sets the element to the value. */
  public static double exchange(DoubleArray array, long index, double value) {
    return PortableAtomics.update(Atomics.EXCHANGE, array.memory, array.address(index), value);
  }

  /** Clears the bits that the value lacks. */
  public static int and(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.AND, array, index, value);
  }

  /** Clears the bits that the value lacks. */
  public static int and(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.AND, array.memory, array.address(index), value);
  }

  /** Clears the bits that the value lacks. */
  public static long and(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.AND, array, index, value);
  }

  /** Clears the bits that the value lacks. */
  public static long and(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.AND, array.memory, array.address(index), value);
  }

  /** Sets the bits that the value has. */
  public static int or(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.OR, array, index, value);
  }

  /** Sets the bits that the value has. */
  public static int or(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.OR, array.memory, array.address(index), value);
  }

  /** Sets the bits that the value has. */
  public static long or(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.OR, array, index, value);
  }

  /** Sets the bits that the value has. */
  public static long or(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.OR, array.memory, array.address(index), value);
  }

  /** Flips the bits that the value has. */
  public static int xor(int[] array, int index, int value) {
    return PortableAtomics.update(Atomics.XOR, array, index, value);
  }

  /** Flips the bits that the value has. */
  public static int xor(IntArray array, long index, int value) {
    return PortableAtomics.update(Atomics.XOR, array.memory, array.address(index), value);
  }

  /** Flips the bits that the value has. */
  public static long xor(long[] array, int index, long value) {
    return PortableAtomics.update(Atomics.XOR, array, index, value);
  }

  /** Flips the bits that the value has. */
  public static long xor(LongArray array, long index, long value) {
    return PortableAtomics.update(Atomics.XOR, array.memory, array.address(index), value);
  }

  /** Sets the element to the value if it is as expected. */
  public static int compareAndExchange(int[] array, int index, int expected, int value) {
    return PortableAtomics.compareAndExchange(array, index, expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static int compareAndExchange(IntArray array, long index, int expected, int value) {
    return PortableAtomics.compareAndExchange(array.memory, array.address(index), expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static long compareAndExchange(long[] array, int index, long expected, long value) {
    return PortableAtomics.compareAndExchange(array, index, expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static long compareAndExchange(LongArray array, long index, long expected, long value) {
    return PortableAtomics.compareAndExchange(array.memory, array.address(index), expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static float compareAndExchange(float[] array, int index, float expected, float value) {
    return PortableAtomics.compareAndExchange(array, index, expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static float compareAndExchange(
      FloatArray array, long index, float expected, float value) {
    return PortableAtomics.compareAndExchange(array.memory, array.address(index), expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static double compareAndExchange(
      double[] array, int index, double expected, double value) {
    return PortableAtomics.compareAndExchange(array, index, expected, value);
  }

  /** Sets the element to the value if it is as expected. */
  public static double compareAndExchange(
      DoubleArray array, long index, double expected, double value) {
    return PortableAtomics.compareAndExchange(array.memory, array.address(index), expected, value);
  }
}
