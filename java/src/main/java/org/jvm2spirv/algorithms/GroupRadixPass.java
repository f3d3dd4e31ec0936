package org.jvm2spirv.algorithms;

import static org.jvm2spirv.algorithms.Machine.GROUP;

import java.util.function.LongUnaryOperator;
import org.jvm2spirv.Grid;
import org.jvm2spirv.WorkItem;

/**
 * A pass in which a group walks each part. It sorts each tile in local memory first, so that the
 * words with one digit leave together. Every item has a counter for each digit, so digits are
 * small.
 */
final class GroupRadixPass extends RadixPass {
  private static final int BITS = 4;
  private static final int DIGITS = 1 << BITS;
  private static final int COUNTERS = (DIGITS + 1) * GROUP;

  private final Fold sum = Arithmetic.INT.sum();

  GroupRadixPass(Machine machine, Words from, Words to, LongUnaryOperator key, int shift) {
    super(machine, from, to, key, shift, Partition.of(machine, from.length()), DIGITS);
  }

  @Override
  int digitBits() {
    return BITS;
  }

  @Override
  Grid grid() {
    return partition.groups();
  }

  @Override
  void count(WorkItem item) {
    int[] counters = item.localInts(COUNTERS);
    int me = Tile.lane(item);
    clear(counters, me);
    long end = partition.end(item.groupId());
    for (long index = partition.start(item.groupId()) + me; index < end; index += GROUP) {
      counters[counter(digit(from.at(index)), me)]++;
    }
    item.barrier();
    if (me < DIGITS) {
      long count = 0;
      for (int owner = 0; owner < GROUP; owner++) {
        count += counters[counter(me, owner)];
      }
      table[cell(me, item.groupId())] = count;
    }
  }

  @Override
  void move(WorkItem item) {
    int me = Tile.lane(item);
    Tile tile = new Tile(item, from.width());
    GroupScan group = new GroupScan(item, sum);
    int[] counters = item.localInts(COUNTERS);
    // For each digit, what to add to a slot of the sorted tile to get its index in the target.
    long[] offsets = item.localLongs(DIGITS);
    long next = me < DIGITS ? table[cell(me, item.groupId())] : 0;
    long end = partition.end(item.groupId());
    for (long base = partition.start(item.groupId()); base < end; base += Tile.LENGTH) {
      int used = Tile.used(base, end);
      tile.load(from, base, used, 0);
      clear(counters, me);
      item.barrier();
      sortTile(item, tile, used, counters, group);
      if (me < DIGITS) {
        int first = counters[counter(me, 0)];
        offsets[me] = next - first;
        next += (me == DIGITS - 1 ? used : counters[counter(me + 1, 0)]) - first;
      }
      item.barrier();
      tile.store((slot, word) -> to.scatter(offsets[digit(word)] + slot, word), 0, used);
    }
  }

  /** Leaves in each counter the slot of the first word that its item had with its digit. */
  private void sortTile(WorkItem item, Tile tile, int used, int[] counters, GroupScan group) {
    int me = Tile.lane(item);
    long[] block = new long[Tile.SHARE];
    int[] ranks = new int[Tile.SHARE];
    for (int k = 0; k < Tile.SHARE; k++) {
      block[k] = tile.get(tile.blockSlot(k));
      if (tile.blockSlot(k) < used) {
        ranks[k] = counters[counter(digit(block[k]), me)]++;
      }
    }
    item.barrier();
    replaceWithPrefixes(counters, me, group);
    item.barrier();
    for (int k = 0; k < Tile.SHARE; k++) {
      if (tile.blockSlot(k) < used) {
        tile.set(counters[counter(digit(block[k]), me)] + ranks[k], block[k]);
      }
    }
  }

  /** Each item scans a row of consecutive counters. */
  private static void replaceWithPrefixes(int[] counters, int me, GroupScan group) {
    int row = me * (DIGITS + 1);
    int total = 0;
    for (int k = 0; k < DIGITS; k++) {
      total += counters[row + k];
    }
    group.scan(total);
    int prefix = (int) group.before();
    for (int k = 0; k < DIGITS; k++) {
      int count = counters[row + k];
      counters[row + k] = prefix;
      prefix += count;
    }
  }

  private static void clear(int[] counters, int me) {
    for (int digit = 0; digit < DIGITS; digit++) {
      counters[counter(digit, me)] = 0;
    }
  }

  /** Counters lie by digit, then by item, with a gap after each row to spread rows over banks. */
  private static int counter(int digit, int owner) {
    int place = digit * GROUP + owner;
    return place + (place >> BITS);
  }
}
