package org.jvm2spirv.algorithms;

import static org.jvm2spirv.algorithms.Machine.GROUP;

import java.util.Objects;
import org.jvm2spirv.Atomic;
import org.jvm2spirv.WorkItem;

/**
 * Counts how often each int occurs. While the bins are few, each part counts in a table of its own,
 * because atomic operations on a few shared counters would queue up.
 */
public final class Histogram {
  private static final int MOST_LOCAL_BINS = 8192;
  private static final int MOST_PRIVATE_COUNTERS = 1 << 22;
  private static final int RUNS_PER_UNIT = 4;

  /** A part counts in ints. */
  private static final int LONGEST_PART = 1 << 30;

  /** The words that a work-item of a group has in flight. */
  private static final int BATCH = 8;

  /** Not the word of any int. */
  private static final long GAP = Long.MIN_VALUE;

  private final Sequence source;
  private final int bins;
  private final long[] counts;

  private Histogram(Sequence source, int bins) {
    this.source = source;
    this.bins = bins;
    counts = new long[bins];
  }

  /** The count of each number from 0 to {@code bins - 1}. Any other number is out of bounds. */
  public static long[] of(Machine machine, Sequence source, int bins) {
    Histogram histogram = new Histogram(source, bins);
    Partition partition =
        machine.prefersGroups()
            ? Partition.of(machine, source.length())
            : Partition.into(source.length(), machine.computeUnits() * RUNS_PER_UNIT, bins + 1L);
    boolean fits =
        machine.prefersGroups()
            ? bins <= MOST_LOCAL_BINS
            : (long) bins * partition.parts() <= MOST_PRIVATE_COUNTERS;
    if (bins == 0 || !fits || partition.partLength() > LONGEST_PART) {
      Traversal.run(machine, source, histogram::countShared);
    } else if (machine.prefersGroups()) {
      machine.launch(partition.groups(), item -> histogram.countStripes(item, partition));
    } else {
      histogram.countRuns(machine, partition);
    }
    return histogram.counts;
  }

  private int bin(long word) {
    return Objects.checkIndex((int) word, bins);
  }

  private void countShared(long index, long word) {
    Atomic.add(counts, bin(word), 1);
  }

  private void countRuns(Machine machine, Partition partition) {
    // The padding keeps two cores from sharing a cache line.
    int stride = bins + 16;
    int[] tables = new int[stride * partition.parts()];
    machine.launch(
        partition.runs(),
        item -> {
          int part = item.globalId();
          long end = partition.end(part);
          for (long index = partition.start(part); index < end; index++) {
            if (source.has(index)) {
              tables[part * stride + bin(source.at(index))]++;
            }
          }
        });
    for (int part = 0; part < partition.parts(); part++) {
      for (int bin = 0; bin < bins; bin++) {
        counts[bin] += tables[part * stride + bin];
      }
    }
  }

  private void countStripes(WorkItem item, Partition partition) {
    int[] table = item.localInts(bins);
    int me = Tile.lane(item);
    for (int bin = me; bin < bins; bin += GROUP) {
      table[bin] = 0;
    }
    item.barrier();
    long[] batch = new long[BATCH];
    long end = partition.end(item.groupId());
    for (long base = partition.start(item.groupId()) + me; base < end; base += BATCH * GROUP) {
      for (int k = 0; k < BATCH; k++) {
        batch[k] = base + k * GROUP < end ? source.atOr(base + k * GROUP, GAP) : GAP;
      }
      for (int k = 0; k < BATCH; k++) {
        if (batch[k] != GAP) {
          Atomic.add(table, bin(batch[k]), 1);
        }
      }
    }
    item.barrier();
    for (int bin = me; bin < bins; bin += GROUP) {
      if (table[bin] != 0) {
        Atomic.add(counts, bin, table[bin]);
      }
    }
  }
}
