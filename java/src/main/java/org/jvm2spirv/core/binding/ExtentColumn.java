package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import org.jvm2spirv.core.reflect.Words;
import org.jvm2spirv.core.tables.PackedArrays;

/** The start, as a long, or the length, as an int, of each row of a table of arrays. */
final class ExtentColumn extends Column {
  private final PackedArrays arrays;
  private final boolean starts;

  ExtentColumn(PackedArrays arrays, boolean starts) {
    super(starts ? Long.BYTES : Integer.BYTES);
    this.arrays = arrays;
    this.starts = starts;
  }

  @Override
  long count() {
    return arrays.count();
  }

  @Override
  boolean needsGather() {
    return !isFilled();
  }

  @Override
  void gather(long from, long to, ByteBuffer out) {
    for (int row = (int) from; row < to; row++) {
      Words.put(out, row - (int) from, width(), starts ? arrays.start(row) : arrays.length(row));
    }
  }

  @Override
  boolean needsScatter() {
    return false;
  }

  @Override
  void scatter(long from, long to, ByteBuffer in) {
    throw new AssertionError("an array's length cannot change");
  }
}
