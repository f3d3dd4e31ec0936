package org.jvm2spirv.algorithms;

import org.jvm2spirv.Grid;

/**
 * Consecutive parts of a sequence, none of them empty. They depend on the length and the device
 * alone, which is why a floating-point result is the same on each run.
 */
record Partition(long length, long partLength, int parts) {
  /** Fills a multiprocessor in whole waves, whether it holds three, four, six or eight groups. */
  private static final int GROUPS_PER_UNIT = 24;

  /** A multiprocessor holds this many groups of a kernel with up to 64 registers. */
  private static final int GROUPS_IN_WAVE = 4;

  private static final int RUNS_PER_UNIT = 16;
  private static final int MOST_RUNS = 1 << 16;

  /** Short runs keep the rounding error of a floating-point sum small. */
  private static final int LONG_RUN = 1 << 14;

  /** Parts for groups or for single work-items, as the machine prefers. */
  static Partition of(Machine machine, long length) {
    if (machine.prefersGroups()) {
      long rows = divideUp(length, (long) machine.computeUnits() * GROUPS_PER_UNIT * Machine.GROUP);
      return ofLength(length, rows * Machine.GROUP);
    }
    long even = divideUp(length, (long) machine.computeUnits() * RUNS_PER_UNIT);
    return ofLength(length, Math.max(Math.min(even, LONG_RUN), divideUp(length, MOST_RUNS)));
  }

  /**
   * Few parts for groups, so that all run at once and the host has few results to fetch. Each is a
   * whole number of {@code rows} rows.
   */
  static Partition inOneWave(Machine machine, long length, int rows) {
    long unit = (long) rows * Machine.GROUP;
    return ofLength(
        length, unit * divideUp(length, unit * machine.computeUnits() * GROUPS_IN_WAVE));
  }

  /** At most {@code parts} parts, all but the last at least {@code shortest} long. */
  static Partition into(long length, int parts, long shortest) {
    return ofLength(length, Math.max(shortest, divideUp(length, parts)));
  }

  static Partition ofLength(long length, long partLength) {
    return new Partition(length, partLength, (int) divideUp(length, Math.max(1, partLength)));
  }

  long start(int part) {
    return part * partLength;
  }

  long end(int part) {
    return Math.min(start(part) + partLength, length);
  }

  /** A group for each part. */
  Grid groups() {
    return Grid.of(Math.multiplyExact(parts, Machine.GROUP)).groups(Machine.GROUP);
  }

  /** A work-item for each part, alone in its group so that any core can take it. */
  Grid runs() {
    return Grid.of(parts).groups(1);
  }

  private static long divideUp(long dividend, long divisor) {
    return dividend == 0 ? 0 : (dividend - 1) / divisor + 1;
  }
}
