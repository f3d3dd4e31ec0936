package org.jvm2spirv;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.List;
import org.jvm2spirv.core.Memory;

/**
 * A resident array of one primitive type. A bulk copy moves the whole array, and throws {@link
 * IllegalArgumentException} unless the other side has the same length. To copy a part, take a
 * {@link #slice}, or wrap a part of the plain array in a buffer.
 *
 * @param <A> the plain array of the same type
 * @param <B> the NIO buffer of the same type
 * @param <S> the array's own class
 */
public abstract class PrimitiveArray<A, B extends Buffer, S extends PrimitiveArray<A, B, S>>
    extends ResidentArray<S> {
  final Accelerator accelerator;
  final Memory memory;
  private final long offset;

  PrimitiveArray(
      Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(length, isSlice);
    this.accelerator = accelerator;
    this.memory = memory;
    this.offset = offset;
  }

  /** Copies a plain array in, and returns this array. */
  public final S copyFrom(A source) {
    requireLength(Array.getLength(source));
    memory.copyFrom(offset, source, 0, intLength());
    return self();
  }

  /** Copies a buffer's remaining elements in, advances its position, and returns this array. */
  public final S copyFrom(B source) {
    requireLength(source.remaining());
    memory.copyFrom(offset, source);
    return self();
  }

  /** Copies another resident array in, on the device, and returns this array. They may overlap. */
  public final S copyFrom(S source) {
    requireLength(source.length());
    source.memory.copyTo(source.offsetOf(0), memory, offset, length() * elementBytes());
    return self();
  }

  /** Copies the elements out to a plain array. */
  public final void copyTo(A target) {
    requireLength(Array.getLength(target));
    memory.copyTo(offset, target, 0, intLength());
  }

  /** Fills a buffer's remaining elements, and advances its position. */
  public final void copyTo(B target) {
    requireLength(target.remaining());
    memory.copyTo(offset, target);
  }

  /** The elements in a new plain array. */
  public final A toArray() {
    A array = newPlainArray(intLength());
    copyTo(array);
    return array;
  }

  abstract int elementBytes();

  abstract A newPlainArray(int length);

  @Override
  final List<Memory> memories() {
    return List.of(memory);
  }

  /** Where an element is in the memory. */
  final long address(long index) {
    return offsetOf(checkIndex(index));
  }

  final long offsetOf(long index) {
    return offset + index * elementBytes();
  }

  @SuppressWarnings("unchecked")
  private S self() {
    return (S) this;
  }
}
