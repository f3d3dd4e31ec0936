package org.jvm2spirv.algorithms;

/** Takes the word that belongs to each index of a sequence, in any order. */
@FunctionalInterface
public interface Sink {
  /** Takes one word. */
  void put(long index, long word);
}
