package org.jvm2spirv;

import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jvm2spirv.algorithms.Sequence;
import org.jvm2spirv.algorithms.StructReduction;

/**
 * Objects in order, which a device computes on demand and keeps in registers. What {@link Values}
 * says of functions holds here too.
 *
 * @param <T> a record, or another class that a {@link StructArray} can hold
 */
public final class ObjectValues<T> {
  private final Accelerator accelerator;
  private final Sequence sequence;
  private final LongFunction<? extends T> objectOfWord;

  ObjectValues(
      Accelerator accelerator,
      Sequence sequence,
      LongFunction<? extends T> objectOfWord,
      Object author) {
    Objects.requireNonNull(author);
    this.accelerator = accelerator;
    this.sequence = sequence;
    this.objectOfWord = objectOfWord;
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
