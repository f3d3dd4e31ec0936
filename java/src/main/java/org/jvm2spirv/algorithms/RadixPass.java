package org.jvm2spirv.algorithms;

import java.util.function.LongUnaryOperator;
import org.jvm2spirv.Grid;
import org.jvm2spirv.WorkItem;

/** Moves words from one array to another in the order of one digit, and otherwise as they were. */
abstract class RadixPass {
  final Words from;
  final Words to;
  final Partition partition;

  /** For each digit and part: first how many such words there are, then where they go. */
  final long[] table;

  private final Machine machine;
  private final LongUnaryOperator key;
  private final int shift;

  RadixPass(
      Machine machine,
      Words from,
      Words to,
      LongUnaryOperator key,
      int shift,
      Partition partition,
      int digits) {
    this.machine = machine;
    this.from = from;
    this.to = to;
    this.key = key;
    this.shift = shift;
    this.partition = partition;
    table = new long[digits * partition.parts()];
  }

  abstract int digitBits();

  abstract Grid grid();

  abstract void count(WorkItem item);

  abstract void move(WorkItem item);

  /** Moves the words, unless they all have the same digit. Says whether it did. */
  final boolean run() {
    machine.launch(grid(), this::count);
    Arithmetic.LONG.sum().replaceWithPrefixes(table);
    for (int digit = 1; digit < 1 << digitBits(); digit++) {
      long smaller = table[cell(digit, 0)];
      if (smaller != 0 && smaller != from.length()) {
        machine.launch(grid(), this::move);
        return true;
      }
    }
    return false;
  }

  final int digit(long word) {
    return (int) (key.applyAsLong(word) >>> shift) & ((1 << digitBits()) - 1);
  }

  final int cell(int digit, int part) {
    return digit * partition.parts() + part;
  }
}
