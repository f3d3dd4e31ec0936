package org.jvm2spirv;

import static org.jvm2spirv.algorithms.Arithmetic.asFloat;
import static org.jvm2spirv.algorithms.Arithmetic.word;

import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.algorithms.Fold;
import org.jvm2spirv.algorithms.Sequence;

/**
 * Floats that a device computes on demand, much like a parallel {@link
 * java.util.stream.DoubleStream}.
 */
public final class FloatValues extends Values<FloatArray> {
  FloatValues(Accelerator accelerator, Sequence sequence, Object author) {
    super(accelerator, Arithmetic.FLOAT, sequence, author);
  }

  /** The function's result for each value. */
  public FloatValues map(UnaryOperator function) {
    return new FloatValues(
        accelerator, sequence.map(word -> word(function.applyAsFloat(asFloat(word)))), function);
  }

  /** The function's result for each value. */
  public IntValues mapToInt(ToIntFunction function) {
    return new IntValues(
        accelerator, sequence.map(word -> function.applyAsInt(asFloat(word))), function);
  }

  /** The function's result for each value. */
  public LongValues mapToLong(ToLongFunction function) {
    return new LongValues(
        accelerator, sequence.map(word -> function.applyAsLong(asFloat(word))), function);
  }

  /** The function's result for each value. */
  public DoubleValues mapToDouble(ToDoubleFunction function) {
    return new DoubleValues(
        accelerator, sequence.map(word -> word(function.applyAsDouble(asFloat(word)))), function);
  }

  /** The function's result for each value: a record, say, to reduce several things at once. */
  public <T> ObjectValues<T> mapToObj(Function<? extends T> function) {
    return new ObjectValues<>(
        accelerator, sequence, word -> function.apply(asFloat(word)), function);
  }

  /** The values that pass the test, in their order. */
  public FloatValues filter(Predicate test) {
    return new FloatValues(accelerator, sequence.filter(word -> test.test(asFloat(word))), test);
  }

  /** Runs the action for each value, in no order, and waits. */
  public void forEach(Consumer action) {
    traverse(action, (index, word) -> action.accept(asFloat(word)));
  }

  /** Folds the values in their order with an associative operator, which need not commute. */
  public float reduce(float identity, BinaryOperator operator) {
    return asFloat(reduce(operator, fold(identity, operator)));
  }

  /**
   * The sum, with the same bits on each run on one device. It adds in a tree, so it is not the bits
   * of a sequential loop.
   */
  public float sum() {
    return asFloat(reduce(author, type.sum()));
  }

  /** The least value, as {@link Math#min} finds it. */
  public OptionalDouble min() {
    OptionalLong word = extreme(type.minimum());
    return word.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(asFloat(word.getAsLong()));
  }

  /** The greatest value, as {@link Math#max} finds it. */
  public OptionalDouble max() {
    OptionalLong word = extreme(type.maximum());
    return word.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(asFloat(word.getAsLong()));
  }

  /**
   * A new resident array whose element {@code i} is the fold of the values up to and with the
   * {@code i}th.
   */
  public FloatArray scan(float identity, BinaryOperator operator) {
    return collect(operator, fold(identity, operator));
  }

  /** As {@link #scan}, but stores the results as {@link #into} does, and says how many. */
  public long scanInto(FloatArray target, float identity, BinaryOperator operator) {
    return store(operator, fold(identity, operator), target);
  }

  /** The values in a new plain array. */
  public float[] toArray() {
    try (FloatArray values = toResident()) {
      return values.toArray();
    }
  }

  @Override
  FloatArray allocate(long length) {
    return accelerator.floats(length);
  }

  private Fold fold(float identity, BinaryOperator operator) {
    Objects.requireNonNull(operator);
    return type.ordered(
        word(identity), (a, b) -> word(operator.applyAsFloat(asFloat(a), asFloat(b))));
  }

  /** A function from a float to a float. */
  @FunctionalInterface
  public interface UnaryOperator {
    /** Calls it. */
    float applyAsFloat(float value);
  }

  /** A function from two floats to a float. */
  @FunctionalInterface
  public interface BinaryOperator {
    /** Calls it. */
    float applyAsFloat(float left, float right);
  }

  /** A test of a float. */
  @FunctionalInterface
  public interface Predicate {
    /** Calls it. */
    boolean test(float value);
  }

  /** An action on a float. */
  @FunctionalInterface
  public interface Consumer {
    /** Calls it. */
    void accept(float value);
  }

  /** A function from a float to an object. */
  @FunctionalInterface
  public interface Function<T> {
    /** Calls it. */
    T apply(float value);
  }

  /** A function from a float to an int. */
  @FunctionalInterface
  public interface ToIntFunction {
    /** Calls it. */
    int applyAsInt(float value);
  }

  /** A function from a float to a long. */
  @FunctionalInterface
  public interface ToLongFunction {
    /** Calls it. */
    long applyAsLong(float value);
  }

  /** A function from a float to a double. */
  @FunctionalInterface
  public interface ToDoubleFunction {
    /** Calls it. */
    double applyAsDouble(float value);
  }

  /** A function from an int to a float. */
  @FunctionalInterface
  public interface FromInt {
    /** Calls it. */
    float applyAsFloat(int value);
  }

  /** A function from a double to a float. */
  @FunctionalInterface
  public interface FromDouble {
    /** Calls it. */
    float applyAsFloat(double value);
  }

  /** A function from an object to a float. */
  @FunctionalInterface
  public interface FromObject<T> {
    /** Calls it. */
    float applyAsFloat(T value);
  }

  /** A function from a long to a float. */
  @FunctionalInterface
  public interface FromLong {
    /** Calls it. */
    float applyAsFloat(long value);
  }
}
