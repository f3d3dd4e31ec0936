package org.jvm2spirv.core.tables;

import java.lang.reflect.Array;

/** Arrays laid end to end, so that one long position names an element of any of them. */
public final class PackedArrays {
  /** The work on a run of elements of one array. */
  public interface Run {
    /** Handles {@code length} elements from {@code offset}, the first at {@code position}. */
    void accept(Object array, int offset, long position, int length);
  }

  private final Object[] arrays;
  private final long[] starts;

  /** Lays out the first {@code count} of {@code arrays}. */
  public PackedArrays(Object[] arrays, int count) {
    this.arrays = arrays;
    starts = new long[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i + 1] = starts[i] + Array.getLength(arrays[i]);
    }
  }

  /** The number of arrays. */
  public int count() {
    return starts.length - 1;
  }

  /** One of the arrays. */
  public Object array(int index) {
    return arrays[index];
  }

  /** The position of an array's first element. */
  public long start(int index) {
    return starts[index];
  }

  /** The length of an array. */
  public int length(int index) {
    return (int) (starts[index + 1] - starts[index]);
  }

  /** The number of elements in all. */
  public long elements() {
    return starts[count()];
  }

  /** Visits the positions from {@code from} up to {@code to}, in order. */
  public void forEachRun(long from, long to, Run run) {
    long position = from;
    for (int index = lastStartingBy(from); position < to; index++) {
      int length = (int) (Math.min(to, starts[index + 1]) - position);
      if (length > 0) {
        run.accept(arrays[index], (int) (position - starts[index]), position, length);
        position += length;
      }
    }
  }

  private int lastStartingBy(long position) {
    int low = 0;
    int high = count();
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= position) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
