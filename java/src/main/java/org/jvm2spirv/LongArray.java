package org.jvm2spirv;

import java.nio.LongBuffer;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of longs. */
public final class LongArray extends NumberArray<long[], LongBuffer, LongArray> {
  LongArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public long get(long index) {
    return Portable.loadLong(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, long value) {
    Portable.storeLong(memory, address(index), value);
  }

  /** The elements, to map, filter, reduce or scan. */
  public LongValues values() {
    return new LongValues(accelerator, words(), LongArray.class);
  }

  @Override
  Arithmetic type() {
    return Arithmetic.LONG;
  }

  @Override
  int elementBytes() {
    return Long.BYTES;
  }

  @Override
  long[] newPlainArray(int length) {
    return new long[length];
  }

  @Override
  LongArray view(long from, long length) {
    return new LongArray(accelerator, memory, offsetOf(from), length, true);
  }
}
