package org.jvm2spirv;

import java.util.List;
import java.util.Objects;
import org.jvm2spirv.core.Memory;

/**
 * An array off the Java heap that stays on a device between launches. It may have more than 2^31
 * elements. Kernels and ordinary code use the same accessors, and only what one side has changed
 * moves, when the other needs it. Any accelerator's kernels may use it, and Aparapi kernels too.
 *
 * <p>Use after {@link #close} is an {@link IllegalStateException}. An array that is never closed is
 * freed when it is collected.
 *
 * @param <S> the array's own class
 */
public abstract class ResidentArray<S extends ResidentArray<S>> implements AutoCloseable {
  private final long length;
  private final boolean isSlice;

  ResidentArray(long length, boolean isSlice) {
    this.length = length;
    this.isSlice = isSlice;
  }

  /** The number of elements. */
  public final long length() {
    return length;
  }

  /** The elements from {@code from} to {@code to - 1}, which it shares with this array. */
  public final S slice(long from, long to) {
    Objects.checkFromToIndex(from, to, length);
    for (Memory memory : memories()) {
      if (memory.isClosed()) {
        throw new IllegalStateException("the array is closed");
      }
    }
    return view(from, to - from);
  }

  /** Frees the array, and so its slices. Closing a slice does nothing. */
  @Override
  public final void close() {
    if (!isSlice) {
      memories().forEach(Memory::close);
    }
  }

  abstract S view(long from, long length);

  abstract List<Memory> memories();

  final long checkIndex(long index) {
    return Objects.checkIndex(index, length);
  }

  /** The length of a plain copy. */
  final int intLength() {
    if (length > Integer.MAX_VALUE) {
      throw new IllegalStateException(length + " elements do not fit a Java array: copy slices");
    }
    return (int) length;
  }

  final void requireLength(long other) {
    if (other != length) {
      throw new IllegalArgumentException(
          "cannot copy between " + length + " and " + other + " elements: use a slice");
    }
  }

  static long checkLength(long length) {
    if (length < 0) {
      throw new IllegalArgumentException("the length is negative: " + length);
    }
    return length;
  }
}
