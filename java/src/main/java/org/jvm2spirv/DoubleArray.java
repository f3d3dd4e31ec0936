package org.jvm2spirv;

import java.nio.DoubleBuffer;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of doubles. */
public final class DoubleArray extends NumberArray<double[], DoubleBuffer, DoubleArray> {
  DoubleArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public double get(long index) {
    return Portable.loadDouble(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, double value) {
    Portable.storeDouble(memory, address(index), value);
  }

  /** The elements, to map, filter, reduce or scan. */
  public DoubleValues values() {
    return new DoubleValues(accelerator, words(), DoubleArray.class);
  }

  @Override
  Arithmetic type() {
    return Arithmetic.DOUBLE;
  }

  @Override
  int elementBytes() {
    return Double.BYTES;
  }

  @Override
  double[] newPlainArray(int length) {
    return new double[length];
  }

  @Override
  DoubleArray view(long from, long length) {
    return new DoubleArray(accelerator, memory, offsetOf(from), length, true);
  }
}
