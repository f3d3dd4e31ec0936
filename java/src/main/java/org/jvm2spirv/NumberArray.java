package org.jvm2spirv;

import java.nio.Buffer;
import java.util.function.LongUnaryOperator;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.algorithms.RadixSort;
import org.jvm2spirv.algorithms.Words;
import org.jvm2spirv.core.Memory;

/**
 * A resident array of ints, longs, floats or doubles. Its operations run on the accelerator that
 * made it.
 *
 * @param <A> the plain array of the same type
 * @param <B> the NIO buffer of the same type
 * @param <S> the array's own class
 */
public abstract class NumberArray<A, B extends Buffer, S extends NumberArray<A, B, S>>
    extends PrimitiveArray<A, B, S> {
  NumberArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Sorts the elements into the order of {@code Arrays.sort}, using as much memory again. */
  public final void sort() {
    sort(getClass(), type()::key);
  }

  abstract Arithmetic type();

  final void sort(Object author, LongUnaryOperator key) {
    accelerator.execute(author, machine -> RadixSort.sort(machine, words(), key));
  }

  final Words words() {
    return new Words(type().width(), memory, offsetOf(0), length());
  }
}
