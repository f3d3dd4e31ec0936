package org.jvm2spirv.algorithms;

import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import org.jvm2spirv.Grid;
import org.jvm2spirv.core.StructStorage;
import org.jvm2spirv.core.structs.StructLayout;

/**
 * Folds objects to one. Local memory cannot hold them, so on any device one work-item walks each
 * part, and the parts' results are folded in the same way until they are few.
 */
public final class StructReduction<T> {
  private static final int MOST_GPU_ITEMS = 1 << 18;
  private static final int MOST_ON_HOST = 256;

  /** By how much a later launch shortens the sequence. */
  private static final int LATER_RUN = 64;

  private final T identity;
  private final BinaryOperator<T> operator;
  private final StructLayout layout;

  /** Refuses a class with a field that would be lost on a device. */
  public StructReduction(T identity, BinaryOperator<T> operator) {
    this.identity = identity;
    this.operator = operator;
    layout = StructLayout.of(identity.getClass());
    if (!layout.hostFields().isEmpty()) {
      throw new IllegalArgumentException(
          "cannot reduce "
              + layout.type().getName()
              + ": its field "
              + layout.hostFields().get(0)
              + " is not a primitive, a @Length array or a nested struct");
    }
  }

  /** The fold of the objects that the function makes of the words. */
  public T of(Machine machine, Sequence source, LongFunction<? extends T> objectOfWord) {
    Partition partition =
        machine.prefersGroups()
            ? Partition.into(source.length(), MOST_GPU_ITEMS, 1)
            : Partition.of(machine, source.length());
    return of(machine, source, objectOfWord, partition);
  }

  private T of(
      Machine machine,
      Sequence source,
      LongFunction<? extends T> objectOfWord,
      Partition partition) {
    int parts = partition.parts();
    try (StructStorage totals = StructStorage.allocate(layout, parts)) {
      machine.launch(
          machine.prefersGroups() ? Grid.of(parts) : partition.runs(),
          item -> {
            int part = item.globalId();
            totals.store(
                part, fold(source, objectOfWord, partition.start(part), partition.end(part)));
          });
      @SuppressWarnings("unchecked")
      LongFunction<T> total = part -> (T) totals.load(part);
      Sequence indices = Sequence.indices(parts);
      return parts <= MOST_ON_HOST
          ? fold(indices, total, 0, parts)
          : of(machine, indices, total, Partition.ofLength(parts, LATER_RUN));
    }
  }

  private T fold(Sequence source, LongFunction<? extends T> objectOfWord, long start, long end) {
    T total = identity;
    for (long index = start; index < end; index++) {
      if (source.has(index)) {
        total = operator.apply(total, objectOfWord.apply(source.at(index)));
      }
    }
    return total;
  }
}
