package org.jvm2spirv;

import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.algorithms.Compaction;
import org.jvm2spirv.algorithms.Fold;
import org.jvm2spirv.algorithms.Machine;
import org.jvm2spirv.algorithms.Reduction;
import org.jvm2spirv.algorithms.Scan;
import org.jvm2spirv.algorithms.Sequence;
import org.jvm2spirv.algorithms.Sink;
import org.jvm2spirv.algorithms.Traversal;
import org.jvm2spirv.algorithms.Words;

/**
 * Numbers in order, which a device computes on demand. {@code map} and {@code filter} only describe
 * them; the operation that ends the chain compiles all of it into its own kernels, so nothing is
 * stored in between. Unlike a stream, a chain can be used again.
 *
 * <p>A function, test or operator may be called more than once for a value, and in any order. It
 * must give the same result each time. An operator's identity must leave any value as it is.
 *
 * @param <A> the resident array that holds such numbers
 */
public abstract class Values<A extends NumberArray<?, ?, A>> {
  final Accelerator accelerator;
  final Arithmetic type;
  final Sequence sequence;

  /** The user's last lambda, which profiles and warnings name. */
  final Object author;

  Values(Accelerator accelerator, Arithmetic type, Sequence sequence, Object author) {
    this.accelerator = accelerator;
    this.type = type;
    this.sequence = sequence;
    this.author = Objects.requireNonNull(author);
  }

  /** The number of values. */
  public final long count() {
    return accelerator.perform(author, machine -> Reduction.count(machine, sequence));
  }

  /** The first index, in the range or array that began the chain, that gives the least value. */
  public final OptionalLong argMin() {
    return firstIndexOf(type.minimum());
  }

  /** The first index, in the range or array that began the chain, that gives the greatest value. */
  public final OptionalLong argMax() {
    return firstIndexOf(type.maximum());
  }

  /** The values in a new resident array. */
  public final A toResident() {
    return collect(author, null);
  }

  /**
   * Stores the values at the start of the target, and says how many they are. Without a filter, the
   * target may be the array that began the chain.
   *
   * @throws IllegalArgumentException if the target is too short; it is then unchanged
   */
  public final long into(A target) {
    return store(author, null, target);
  }

  abstract A allocate(long length);

  final void traverse(Object action, Sink sink) {
    accelerator.execute(action, machine -> Traversal.run(machine, sequence, sink));
  }

  final long reduce(Object lambda, Fold fold) {
    return accelerator.perform(lambda, machine -> Reduction.of(machine, sequence, fold));
  }

  final OptionalLong extreme(Fold fold) {
    long word = reduce(author, fold);
    return word == fold.identity() && count() == 0 ? OptionalLong.empty() : OptionalLong.of(word);
  }

  /** A new array of the values, scanned unless {@code fold} is null. */
  final A collect(Object lambda, Fold fold) {
    return accelerator.perform(lambda, machine -> write(machine, fold, this::allocate));
  }

  /** Stores the values, scanned unless {@code fold} is null. */
  final long store(Object lambda, Fold fold, A target) {
    if (target.words().clashesWith(sequence)) {
      throw new IllegalArgumentException("the target overlaps the array that the values come from");
    }
    LongFunction<A> start =
        count -> {
          if (count > target.length()) {
            throw new IllegalArgumentException(
                count + " values do not fit an array of length " + target.length());
          }
          return target.slice(0, count);
        };
    return accelerator.perform(lambda, machine -> write(machine, fold, start)).length();
  }

  private A write(Machine machine, Fold fold, LongFunction<A> targetOfLength) {
    Compaction compaction = new Compaction(machine, sequence);
    A target = targetOfLength.apply(compaction.count());
    Words words = target.words();
    if (fold == null || sequence.isFiltered()) {
      compaction.writeTo(words);
    }
    if (fold != null) {
      Scan.run(machine, sequence.isFiltered() ? words : sequence, fold, words);
    }
    return target;
  }

  private OptionalLong firstIndexOf(Fold fold) {
    long key = type.key(reduce(author, fold));
    Sequence places = sequence.filter(word -> type.key(word) == key).positions();
    Fold least = Arithmetic.LONG.minimum();
    long index = accelerator.perform(author, machine -> Reduction.of(machine, places, least));
    return index == least.identity() ? OptionalLong.empty() : OptionalLong.of(index);
  }
}
