package org.jvm2spirv;

import static org.jvm2spirv.algorithms.Arithmetic.word;

import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.algorithms.Fold;
import org.jvm2spirv.algorithms.Histogram;
import org.jvm2spirv.algorithms.Sequence;

/**
 * Ints that a device computes on demand, much like a parallel {@link java.util.stream.IntStream}.
 */
public sealed class IntValues extends Values<IntArray> permits IntRange {
  IntValues(Accelerator accelerator, Sequence sequence, Object author) {
    super(accelerator, Arithmetic.INT, sequence, author);
  }

  /** The function's result for each value. */
  public IntValues map(IntUnaryOperator function) {
    return new IntValues(
        accelerator, sequence.map(word -> function.applyAsInt((int) word)), function);
  }

  /** The function's result for each value. */
  public LongValues mapToLong(IntToLongFunction function) {
    return new LongValues(
        accelerator, sequence.map(word -> function.applyAsLong((int) word)), function);
  }

  /** The function's result for each value. */
  public FloatValues mapToFloat(FloatValues.FromInt function) {
    return new FloatValues(
        accelerator, sequence.map(word -> word(function.applyAsFloat((int) word))), function);
  }

  /** The function's result for each value. */
  public DoubleValues mapToDouble(IntToDoubleFunction function) {
    return new DoubleValues(
        accelerator, sequence.map(word -> word(function.applyAsDouble((int) word))), function);
  }

  /** The function's result for each value: a record, say, to reduce several things at once. */
  public <T> ObjectValues<T> mapToObj(IntFunction<? extends T> function) {
    return new ObjectValues<>(accelerator, sequence, word -> function.apply((int) word), function);
  }

  /** The values that pass the test, in their order. */
  public IntValues filter(IntPredicate test) {
    return new IntValues(accelerator, sequence.filter(word -> test.test((int) word)), test);
  }

  /** Runs the action for each value, in no order, and waits. */
  public void forEach(IntConsumer action) {
    traverse(action, (index, word) -> action.accept((int) word));
  }

  /** Folds the values in their order with an associative operator, which need not commute. */
  public int reduce(int identity, IntBinaryOperator operator) {
    return (int) reduce(operator, fold(identity, operator));
  }

  /** The sum, which wraps around as an int does. */
  public int sum() {
    return (int) reduce(author, type.sum());
  }

  /** The least value, as {@link Math#min} finds it. */
  public OptionalInt min() {
    OptionalLong word = extreme(type.minimum());
    return word.isEmpty() ? OptionalInt.empty() : OptionalInt.of((int) word.getAsLong());
  }

  /** The greatest value, as {@link Math#max} finds it. */
  public OptionalInt max() {
    OptionalLong word = extreme(type.maximum());
    return word.isEmpty() ? OptionalInt.empty() : OptionalInt.of((int) word.getAsLong());
  }

  /**
   * A new resident array whose element {@code i} is the fold of the values up to and with the
   * {@code i}th.
   */
  public IntArray scan(int identity, IntBinaryOperator operator) {
    return collect(operator, fold(identity, operator));
  }

  /** As {@link #scan}, but stores the results as {@link #into} does, and says how many. */
  public long scanInto(IntArray target, int identity, IntBinaryOperator operator) {
    return store(operator, fold(identity, operator), target);
  }

  /**
   * How often each number from 0 to {@code bins - 1} occurs.
   *
   * @throws IndexOutOfBoundsException if another number does; {@link #filter} can drop those
   */
  public long[] histogram(int bins) {
    if (bins < 0) {
      throw new IllegalArgumentException("the number of bins is negative: " + bins);
    }
    return accelerator.perform(author, machine -> Histogram.of(machine, sequence, bins));
  }

  /** The values in a new plain array. */
  public int[] toArray() {
    try (IntArray values = toResident()) {
      return values.toArray();
    }
  }

  @Override
  IntArray allocate(long length) {
    return accelerator.ints(length);
  }

  private Fold fold(int identity, IntBinaryOperator operator) {
    Objects.requireNonNull(operator);
    return type.ordered(identity, (a, b) -> operator.applyAsInt((int) a, (int) b));
  }
}
