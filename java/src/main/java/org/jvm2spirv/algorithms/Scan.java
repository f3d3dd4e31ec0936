package org.jvm2spirv.algorithms;

import org.jvm2spirv.WorkItem;

/**
 * An inclusive scan in two launches: the first folds each part, and the second scans each part from
 * the fold of those before it. No group waits for another, which OpenCL does not promise to allow.
 */
public final class Scan {
  private final Machine machine;
  private final Sequence source;
  private final Fold fold;
  private final Partition partition;
  private final long[] prefixes;
  private final long total;

  /** Makes the first launch. */
  public Scan(Machine machine, Sequence source, Fold fold) {
    this.machine = machine;
    this.source = source;
    this.fold = fold;
    partition = Partition.of(machine, source.length());
    prefixes = Reduction.ofParts(machine, source, fold, partition);
    total = fold.replaceWithPrefixes(prefixes);
  }

  /** Both launches, where the total is not needed between them. */
  public static void run(Machine machine, Sequence source, Fold fold, Sink sink) {
    if (machine.prefersGroups()) {
      new Scan(machine, source, fold).writeTo(sink);
    } else {
      RunScan.run(machine, source, fold, sink);
    }
  }

  long total() {
    return total;
  }

  /** Gives the sink, for each index, the fold up to and with it. It may overwrite the source. */
  public void writeTo(Sink sink) {
    if (machine.prefersGroups()) {
      machine.launch(partition.groups(), item -> scanTiles(item, sink));
    } else {
      machine.launch(partition.runs(), item -> scanRun(item.globalId(), sink));
    }
  }

  private void scanRun(int part, Sink sink) {
    RunScan.scan(source, fold, sink, prefixes[part], partition.start(part), partition.end(part));
  }

  private void scanTiles(WorkItem item, Sink sink) {
    int part = item.groupId();
    Tile tile = new Tile(item, fold.width());
    GroupScan group = new GroupScan(item, fold);
    long carry = fold.width().extend(prefixes[part]);
    long end = partition.end(part);
    for (long base = partition.start(part); base < end; base += Tile.LENGTH) {
      int used = Tile.used(base, end);
      tile.load(source, base, used, fold.identity());
      item.barrier();
      group.scan(Reduction.foldBlock(tile, fold));
      long prefix = fold.apply(carry, group.before());
      for (int k = 0; k < Tile.SHARE; k++) {
        prefix = fold.apply(prefix, tile.get(tile.blockSlot(k)));
        tile.set(tile.blockSlot(k), prefix);
      }
      carry = fold.apply(carry, group.total());
      item.barrier();
      tile.store(sink, base, used);
    }
  }
}
