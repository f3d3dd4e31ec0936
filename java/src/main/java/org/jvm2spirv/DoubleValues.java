package org.jvm2spirv;

import static org.jvm2spirv.algorithms.Arithmetic.asDouble;
import static org.jvm2spirv.algorithms.Arithmetic.word;

import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.algorithms.Fold;
import org.jvm2spirv.algorithms.Sequence;

/**
 * Doubles that a device computes on demand, much like a parallel {@link
 * java.util.stream.DoubleStream}.
 */
public final class DoubleValues extends Values<DoubleArray> {
  DoubleValues(Accelerator accelerator, Sequence sequence, Object author) {
    super(accelerator, Arithmetic.DOUBLE, sequence, author);
  }

  /** The function's result for each value. */
  public DoubleValues map(DoubleUnaryOperator function) {
    return new DoubleValues(
        accelerator, sequence.map(word -> word(function.applyAsDouble(asDouble(word)))), function);
  }

  /** The function's result for each value. */
  public IntValues mapToInt(DoubleToIntFunction function) {
    return new IntValues(
        accelerator, sequence.map(word -> function.applyAsInt(asDouble(word))), function);
  }

  /** The function's result for each value. */
  public LongValues mapToLong(DoubleToLongFunction function) {
    return new LongValues(
        accelerator, sequence.map(word -> function.applyAsLong(asDouble(word))), function);
  }

  /** The function's result for each value. */
  public FloatValues mapToFloat(FloatValues.FromDouble function) {
    return new FloatValues(
        accelerator, sequence.map(word -> word(function.applyAsFloat(asDouble(word)))), function);
  }

  /** The function's result for each value: a record, say, to reduce several things at once. */
  public <T> ObjectValues<T> mapToObj(DoubleFunction<? extends T> function) {
    return new ObjectValues<>(
        accelerator, sequence, word -> function.apply(asDouble(word)), function);
  }

  /** The values that pass the test, in their order. */
  public DoubleValues filter(DoublePredicate test) {
    return new DoubleValues(accelerator, sequence.filter(word -> test.test(asDouble(word))), test);
  }

  /** Runs the action for each value, in no order, and waits. */
  public void forEach(DoubleConsumer action) {
    traverse(action, (index, word) -> action.accept(asDouble(word)));
  }

  /** Folds the values in their order with an associative operator, which need not commute. */
  public double reduce(double identity, DoubleBinaryOperator operator) {
    return asDouble(reduce(operator, fold(identity, operator)));
  }

  /**
   * The sum, with the same bits on each run on one device. It adds in a tree, so it is not the bits
   * of a sequential loop.
   */
  public double sum() {
    return asDouble(reduce(author, type.sum()));
  }

  /** The least value, as {@link Math#min} finds it. */
  public OptionalDouble min() {
    OptionalLong word = extreme(type.minimum());
    return word.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(asDouble(word.getAsLong()));
  }

  /** The greatest value, as {@link Math#max} finds it. */
  public OptionalDouble max() {
    OptionalLong word = extreme(type.maximum());
    return word.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(asDouble(word.getAsLong()));
  }

  /**
   * A new resident array whose element {@code i} is the fold of the values up to and with the
   * {@code i}th.
   */
  public DoubleArray scan(double identity, DoubleBinaryOperator operator) {
    return collect(operator, fold(identity, operator));
  }

  /** As {@link #scan}, but stores the results as {@link #into} does, and says how many. */
  public long scanInto(DoubleArray target, double identity, DoubleBinaryOperator operator) {
    return store(operator, fold(identity, operator), target);
  }

  /** The values in a new plain array. */
  public double[] toArray() {
    try (DoubleArray values = toResident()) {
      return values.toArray();
    }
  }

  @Override
  DoubleArray allocate(long length) {
    return accelerator.doubles(length);
  }

  private Fold fold(double identity, DoubleBinaryOperator operator) {
    Objects.requireNonNull(operator);
    return type.ordered(
        word(identity), (a, b) -> word(operator.applyAsDouble(asDouble(a), asDouble(b))));
  }
}
