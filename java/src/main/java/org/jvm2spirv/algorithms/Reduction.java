package org.jvm2spirv.algorithms;

import static org.jvm2spirv.algorithms.Machine.GROUP;

import org.jvm2spirv.WorkItem;

/** Folds a sequence to one word. */
public final class Reduction {
  /** The words that a work-item has in flight. */
  private static final int BATCH = 8;

  /** A shorter one may have too few batches for every group, and be dear to compute. */
  private static final long LONG_SEQUENCE = 1 << 24;

  /** The partial folds that a CPU keeps apart, so that they can share vector registers. */
  private static final int LANES = 16;

  private final Sequence source;
  private final Fold fold;
  private final Partition partition;
  private final long[] totals;

  private Reduction(Sequence source, Fold fold, Partition partition) {
    this.source = source;
    this.fold = fold;
    this.partition = partition;
    totals = new long[partition.parts()];
  }

  /** The fold of all the words; the identity if there is none. */
  public static long of(Machine machine, Sequence source, Fold fold) {
    Partition partition =
        machine.prefersGroups() && fold.commutes() && source.length() >= LONG_SEQUENCE
            ? Partition.inOneWave(machine, source.length(), 2 * BATCH)
            : Partition.of(machine, source.length());
    long[] totals = ofParts(machine, source, fold, partition);
    return fold.applyToAll(totals, 0, totals.length);
  }

  /** The number of words. */
  public static long count(Machine machine, Sequence source) {
    return source.isFiltered()
        ? of(machine, source.ones(), Arithmetic.LONG.sum())
        : source.length();
  }

  /** The fold of each part. */
  static long[] ofParts(Machine machine, Sequence source, Fold fold, Partition partition) {
    Reduction reduction = new Reduction(source, fold, partition);
    if (!machine.prefersGroups()) {
      machine.launch(partition.runs(), fold.commutes() ? reduction::foldLanes : reduction::foldRun);
    } else if (fold.commutes()) {
      machine.launch(partition.groups(), reduction::foldStripes);
    } else {
      machine.launch(partition.groups(), reduction::foldTiles);
    }
    return reduction.totals;
  }

  /** The fold of consecutive words in order, by one work-item. */
  static long ofRun(Sequence source, Fold fold, long start, long end) {
    return foldEvery(source, fold, 1, start, end);
  }

  private void foldRun(WorkItem item) {
    int part = item.globalId();
    totals[part] = ofRun(source, fold, partition.start(part), partition.end(part));
  }

  private void foldLanes(WorkItem item) {
    int part = item.globalId();
    LocalWords lanes = fold.width().own(LANES);
    for (int k = 0; k < LANES; k++) {
      lanes.set(k, fold.identity());
    }
    long index = partition.start(part);
    long end = partition.end(part);
    for (; index < end - (LANES - 1); index += LANES) {
      for (int k = 0; k < LANES; k++) {
        lanes.set(k, fold.apply(lanes.get(k), source.atOr(index + k, fold.identity())));
      }
    }
    long total = fold.identity();
    for (int k = 0; k < LANES; k++) {
      total = fold.apply(total, lanes.get(k));
    }
    for (; index < end; index++) {
      total = fold.apply(total, source.atOr(index, fold.identity()));
    }
    totals[part] = total;
  }

  private void foldStripes(WorkItem item) {
    int part = item.groupId();
    GroupScan group = new GroupScan(item, fold);
    long total = fold.identity();
    long index = partition.start(part) + Tile.lane(item);
    long end = partition.end(part);
    for (; index < end - (2 * BATCH - 1) * GROUP; index += 2 * BATCH * GROUP) {
      long first = foldBatch(source, fold, GROUP, index);
      total =
          fold.apply(
              total, fold.apply(first, foldBatch(source, fold, GROUP, index + BATCH * GROUP)));
    }
    group.scan(fold.apply(total, foldEvery(source, fold, GROUP, index, end)));
    if (Tile.lane(item) == 0) {
      totals[part] = group.total();
    }
  }

  private void foldTiles(WorkItem item) {
    int part = item.groupId();
    Tile tile = new Tile(item, fold.width());
    GroupScan group = new GroupScan(item, fold);
    long total = fold.identity();
    long end = partition.end(part);
    for (long base = partition.start(part); base < end; base += Tile.LENGTH) {
      tile.load(source, base, Tile.used(base, end), fold.identity());
      item.barrier();
      group.scan(foldBlock(tile, fold));
      total = fold.apply(total, group.total());
    }
    if (Tile.lane(item) == 0) {
      totals[part] = total;
    }
  }

  static long foldBlock(Tile tile, Fold fold) {
    long total = tile.get(tile.blockSlot(0));
    for (int k = 1; k < Tile.SHARE; k++) {
      total = fold.apply(total, tile.get(tile.blockSlot(k)));
    }
    return total;
  }

  /** Folds the words at {@code start}, {@code start + step} and so on, in order. */
  private static long foldEvery(Sequence source, Fold fold, int step, long start, long end) {
    long total = fold.identity();
    long index = start;
    for (; index < end - (BATCH - 1) * step; index += BATCH * step) {
      total = fold.apply(total, foldBatch(source, fold, step, index));
    }
    for (; index < end; index += step) {
      total = fold.apply(total, source.atOr(index, fold.identity()));
    }
    return total;
  }

  private static long foldBatch(Sequence source, Fold fold, int step, long start) {
    long[] batch = new long[BATCH];
    for (int k = 0; k < BATCH; k++) {
      batch[k] = source.atOr(start + k * step, fold.identity());
    }
    long left = fold.apply(fold.apply(batch[0], batch[1]), fold.apply(batch[2], batch[3]));
    long right = fold.apply(fold.apply(batch[4], batch[5]), fold.apply(batch[6], batch[7]));
    return fold.apply(left, right);
  }
}
