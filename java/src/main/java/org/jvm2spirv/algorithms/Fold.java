package org.jvm2spirv.algorithms;

import java.util.function.LongBinaryOperator;

/** An associative operator on words, with its identity. */
public record Fold(Width width, long identity, LongBinaryOperator operator, boolean commutes) {
  @Override
  public long identity() {
    return width.extend(identity);
  }

  long apply(long left, long right) {
    return operator.applyAsLong(left, right);
  }

  /** Folds {@code words[from, to)} pairwise, which keeps the rounding error logarithmic. */
  long applyToAll(long[] words, int from, int to) {
    if (to - from <= 1) {
      return from == to ? identity : words[from];
    }
    int middle = (from + to) >>> 1;
    return apply(applyToAll(words, from, middle), applyToAll(words, middle, to));
  }

  /** Replaces each word with the fold of those before it, and returns the fold of all. */
  long replaceWithPrefixes(long[] words) {
    long prefix = identity;
    for (int i = 0; i < words.length; i++) {
      long word = words[i];
      words[i] = prefix;
      prefix = apply(prefix, word);
    }
    return prefix;
  }
}
