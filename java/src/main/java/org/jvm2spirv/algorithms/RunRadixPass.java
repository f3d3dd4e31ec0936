package org.jvm2spirv.algorithms;

import java.util.function.LongUnaryOperator;
import org.jvm2spirv.Grid;
import org.jvm2spirv.WorkItem;

/** A pass in which one work-item walks each part. */
final class RunRadixPass extends RadixPass {
  private static final int BITS = 8;
  private static final int DIGITS = 1 << BITS;
  private static final int RUNS_PER_UNIT = 4;

  RunRadixPass(Machine machine, Words from, Words to, LongUnaryOperator key, int shift) {
    super(machine, from, to, key, shift, runs(machine, from.length()), DIGITS);
  }

  /** Few and long, since each has a counter for every digit. */
  private static Partition runs(Machine machine, long length) {
    return Partition.into(length, machine.computeUnits() * RUNS_PER_UNIT, 4 * DIGITS);
  }

  @Override
  int digitBits() {
    return BITS;
  }

  @Override
  Grid grid() {
    return partition.runs();
  }

  @Override
  void count(WorkItem item) {
    int part = item.globalId();
    long[] counts = new long[DIGITS];
    long end = partition.end(part);
    for (long index = partition.start(part); index < end; index++) {
      counts[digit(from.at(index))]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      table[cell(digit, part)] = counts[digit];
    }
  }

  @Override
  void move(WorkItem item) {
    int part = item.globalId();
    long[] next = new long[DIGITS];
    for (int digit = 0; digit < DIGITS; digit++) {
      next[digit] = table[cell(digit, part)];
    }
    long end = partition.end(part);
    for (long index = partition.start(part); index < end; index++) {
      long word = from.at(index);
      to.scatter(next[digit(word)]++, word);
    }
  }
}
