package org.jvm2spirv;

import static org.jvm2spirv.algorithms.Arithmetic.word;

import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.algorithms.Fold;
import org.jvm2spirv.algorithms.Sequence;

/**
 * Longs that a device computes on demand, much like a parallel {@link java.util.stream.LongStream}.
 */
public final class LongValues extends Values<LongArray> {
  LongValues(Accelerator accelerator, Sequence sequence, Object author) {
    super(accelerator, Arithmetic.LONG, sequence, author);
  }

  /** The function's result for each value. */
  public LongValues map(LongUnaryOperator function) {
    return new LongValues(accelerator, sequence.map(word -> function.applyAsLong(word)), function);
  }

  /** The function's result for each value. */
  public IntValues mapToInt(LongToIntFunction function) {
    return new IntValues(accelerator, sequence.map(word -> function.applyAsInt(word)), function);
  }

  /** The function's result for each value. */
  public FloatValues mapToFloat(FloatValues.FromLong function) {
    return new FloatValues(
        accelerator, sequence.map(word -> word(function.applyAsFloat(word))), function);
  }

  /** The function's result for each value. */
  public DoubleValues mapToDouble(LongToDoubleFunction function) {
    return new DoubleValues(
        accelerator, sequence.map(word -> word(function.applyAsDouble(word))), function);
  }

  /** The function's result for each value: a record, say, to reduce several things at once. */
  public <T> ObjectValues<T> mapToObj(LongFunction<? extends T> function) {
    return new ObjectValues<>(accelerator, sequence, word -> function.apply(word), function);
  }

  /** The values that pass the test, in their order. */
  public LongValues filter(LongPredicate test) {
    return new LongValues(accelerator, sequence.filter(word -> test.test(word)), test);
  }

  /** Runs the action for each value, in no order, and waits. */
  public void forEach(LongConsumer action) {
    traverse(action, (index, word) -> action.accept(word));
  }

  /** Folds the values in their order with an associative operator, which need not commute. */
  public long reduce(long identity, LongBinaryOperator operator) {
    return reduce(operator, fold(identity, operator));
  }

  /** The sum, which wraps around as a long does. */
  public long sum() {
    return reduce(author, type.sum());
  }

  /** The least value, as {@link Math#min} finds it. */
  public OptionalLong min() {
    return extreme(type.minimum());
  }

  /** The greatest value, as {@link Math#max} finds it. */
  public OptionalLong max() {
    return extreme(type.maximum());
  }

  /**
   * A new resident array whose element {@code i} is the fold of the values up to and with the
   * {@code i}th.
   */
  public LongArray scan(long identity, LongBinaryOperator operator) {
    return collect(operator, fold(identity, operator));
  }

  /** As {@link #scan}, but stores the results as {@link #into} does, and says how many. */
  public long scanInto(LongArray target, long identity, LongBinaryOperator operator) {
    return store(operator, fold(identity, operator), target);
  }

  /** The values in a new plain array. */
  public long[] toArray() {
    try (LongArray values = toResident()) {
      return values.toArray();
    }
  }

  @Override
  LongArray allocate(long length) {
    return accelerator.longs(length);
  }

  private Fold fold(long identity, LongBinaryOperator operator) {
    Objects.requireNonNull(operator);
    return type.ordered(identity, operator);
  }
}
