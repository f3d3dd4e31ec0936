package org.jvm2spirv.algorithms;

import java.util.function.LongUnaryOperator;
import org.jvm2spirv.core.Memory;

/** A stable sort, one digit of the key at a time from the least significant. */
public final class RadixSort {
  private RadixSort() {}

  /** Sorts the words by the unsigned order of their keys, which are as wide as they are. */
  public static void sort(Machine machine, Words words, LongUnaryOperator key) {
    if (words.length() < 2) {
      return;
    }
    try (Memory memory = Memory.allocate(words.length() * words.width().bytes())) {
      Words from = words;
      Words to = new Words(words.width(), memory, 0, words.length());
      for (int shift = 0; shift < words.width().bytes() * Byte.SIZE; ) {
        RadixPass pass =
            machine.prefersGroups()
                ? new GroupRadixPass(machine, from, to, key, shift)
                : new RunRadixPass(machine, from, to, key, shift);
        if (pass.run()) {
          Words filled = to;
          to = from;
          from = filled;
        }
        shift += pass.digitBits();
      }
      if (from != words) {
        Traversal.run(machine, from, words);
      }
    }
  }
}
