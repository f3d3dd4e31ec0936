package org.jvm2spirv;

import static org.jvm2spirv.algorithms.Arithmetic.word;

import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jvm2spirv.algorithms.Reduction;
import org.jvm2spirv.algorithms.Sequence;
import org.jvm2spirv.algorithms.StructReduction;
import org.jvm2spirv.algorithms.Traversal;

/**
 * Objects in order, which a device computes on demand and keeps in registers. What {@link Values}
 * says of functions holds here too.
 *
 * @param <T> any class; for {@link #reduce}, a record or another that a {@link StructArray} can
 *     hold
 */
public final class ObjectValues<T> {
  private final Accelerator accelerator;
  private final Sequence sequence;
  private final LongFunction<? extends T> objectOfWord;
  private final Object author;

  ObjectValues(
      Accelerator accelerator,
      Sequence sequence,
      LongFunction<? extends T> objectOfWord,
      Object author) {
    this.author = Objects.requireNonNull(author);
    this.accelerator = accelerator;
    this.sequence = sequence;
    this.objectOfWord = objectOfWord;
  }

  /** The function's result for each object. */
  public <R> ObjectValues<R> map(Function<? super T, ? extends R> function) {
    return new ObjectValues<>(
        accelerator, sequence, word -> function.apply(objectOfWord.apply(word)), function);
  }

  /** The function's result for each object. */
  public IntValues mapToInt(ToIntFunction<? super T> function) {
    return new IntValues(
        accelerator, sequence.map(word -> function.applyAsInt(objectOfWord.apply(word))), function);
  }

  /** The function's result for each object. */
  public LongValues mapToLong(ToLongFunction<? super T> function) {
    return new LongValues(
        accelerator,
        sequence.map(word -> function.applyAsLong(objectOfWord.apply(word))),
        function);
  }

  /** The function's result for each object. */
  public FloatValues mapToFloat(FloatValues.FromObject<? super T> function) {
    return new FloatValues(
        accelerator,
        sequence.map(word -> word(function.applyAsFloat(objectOfWord.apply(word)))),
        function);
  }

  /** The function's result for each object. */
  public DoubleValues mapToDouble(ToDoubleFunction<? super T> function) {
    return new DoubleValues(
        accelerator,
        sequence.map(word -> word(function.applyAsDouble(objectOfWord.apply(word)))),
        function);
  }

  /** Runs the action for each object, in no order, and waits. */
  public void forEach(Consumer<? super T> action) {
    accelerator.execute(
        action,
        machine ->
            Traversal.run(
                machine, sequence, (index, word) -> action.accept(objectOfWord.apply(word))));
  }

  /** The number of objects. */
  public long count() {
    return accelerator.perform(author, machine -> Reduction.count(machine, sequence));
  }

  /** The objects that pass the test, in their order. */
  public ObjectValues<T> filter(Predicate<? super T> test) {
    Sequence passed = sequence.filter(word -> test.test(objectOfWord.apply(word)));
    return new ObjectValues<>(accelerator, passed, objectOfWord, test);
  }

  /**
   * Folds the objects in their order with an associative operator, which need not commute and must
   * not change its operands. All must be of the identity's class.
   *
   * @throws IllegalArgumentException if a field of that class would take no bytes in a {@link
   *     StructArray}
   */
  public T reduce(T identity, BinaryOperator<T> operator) {
    StructReduction<T> reduction = new StructReduction<>(identity, operator);
    return accelerator.perform(operator, machine -> reduction.of(machine, sequence, objectOfWord));
  }
}
