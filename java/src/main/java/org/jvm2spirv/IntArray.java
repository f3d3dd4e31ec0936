package org.jvm2spirv;

import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of ints. */
public final class IntArray extends NumberArray<int[], IntBuffer, IntArray> {
  IntArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public int get(long index) {
    return Portable.loadInt(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, int value) {
    Portable.storeInt(memory, address(index), value);
  }

  /** The elements, to map, filter, reduce or scan. */
  public IntValues values() {
    return new IntValues(accelerator, words(), IntArray.class);
  }

  /**
   * Sorts the elements by the ints that the function gives for them. Those with equal keys keep
   * their order. To sort anything else by a key, sort its indices.
   */
  public void sortBy(IntUnaryOperator key) {
    sort(key, word -> Arithmetic.INT.key(key.applyAsInt((int) word)));
  }

  @Override
  Arithmetic type() {
    return Arithmetic.INT;
  }

  @Override
  int elementBytes() {
    return Integer.BYTES;
  }

  @Override
  int[] newPlainArray(int length) {
    return new int[length];
  }

  @Override
  IntArray view(long from, long length) {
    return new IntArray(accelerator, memory, offsetOf(from), length, true);
  }
}
