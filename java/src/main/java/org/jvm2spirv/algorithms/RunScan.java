package org.jvm2spirv.algorithms;

import org.jvm2spirv.Grid;
import org.jvm2spirv.WorkItem;
import org.jvm2spirv.core.KernelRefusedException;

/**
 * A scan for a CPU, in one part more than there are cores. While one core scans the first part, the
 * others fold all but the last; then all of them scan the rest. So two parts are read only once.
 */
final class RunScan {
  /** The words of one turn of the loop, which drivers do not unroll. */
  private static final int BATCH = 8;

  private final Sequence source;
  private final Fold fold;
  private final Sink sink;
  private final Partition partition;

  /** First the fold of each part, and then the fold of those before it. */
  private final long[] words;

  private boolean hasPrefixes;

  private RunScan(Sequence source, Fold fold, Sink sink, Partition partition) {
    this.source = source;
    this.fold = fold;
    this.sink = sink;
    this.partition = partition;
    words = new long[partition.parts()];
  }

  static void run(Machine machine, Sequence source, Fold fold, Sink sink) {
    Partition partition = Partition.into(source.length(), machine.computeUnits() + 1, 1);
    if (partition.parts() > 0) {
      new RunScan(source, fold, sink, partition).launch(machine);
    }
  }

  private void launch(Machine machine) {
    int allButOne = partition.parts() - 1;
    launch(machine, Math.max(1, allButOne));
    words[allButOne] = fold.identity();
    fold.replaceWithPrefixes(words);
    hasPrefixes = true;
    try {
      launch(machine, allButOne);
    } catch (KernelRefusedException late) {
      // A refusal would have the caller start over, and the sink may have overwritten the source.
      throw new IllegalStateException("only a part of the scan has run", late);
    }
  }

  private void launch(Machine machine, int items) {
    machine.launch(Grid.of(items).groups(1), this::walk);
  }

  private void walk(WorkItem item) {
    int part = item.globalId() + (hasPrefixes ? 1 : 0);
    long start = partition.start(part);
    long end = partition.end(part);
    if (hasPrefixes || part == 0) {
      words[part] =
          scan(source, fold, sink, hasPrefixes ? words[part] : fold.identity(), start, end);
    } else {
      words[part] = Reduction.ofRun(source, fold, start, end);
    }
  }

  /** Scans from a prefix, and gives the last result. */
  static long scan(Sequence source, Fold fold, Sink sink, long before, long start, long end) {
    long prefix = fold.width().extend(before);
    long[] batch = new long[BATCH];
    long index = start;
    for (; index < end - (BATCH - 1); index += BATCH) {
      for (int k = 0; k < BATCH; k++) {
        batch[k] = source.atOr(index + k, fold.identity());
      }
      for (int k = 0; k < BATCH; k++) {
        prefix = fold.apply(prefix, batch[k]);
        sink.put(index + k, prefix);
      }
    }
    for (; index < end; index++) {
      prefix = fold.apply(prefix, source.atOr(index, fold.identity()));
      sink.put(index, prefix);
    }
    return prefix;
  }
}
