package org.jvm2spirv.algorithms;

import static org.jvm2spirv.algorithms.Machine.GROUP;

import org.jvm2spirv.WorkItem;

/**
 * A stretch of a sequence in local memory, as one work-item of the group sees it. Global memory is
 * quickest by <em>stripes</em>, in which neighbouring items touch neighbouring words. Work that
 * depends on order needs <em>blocks</em>, in which each item has consecutive words.
 */
final class Tile {
  /** The words of one item. An odd number spreads the blocks over the banks of local memory. */
  static final int SHARE = 11;

  static final int LENGTH = SHARE * GROUP;

  private final LocalWords words;
  private final int me;

  Tile(WorkItem item, Width width) {
    words = width.local(item, LENGTH);
    me = lane(item);
  }

  /** The item's place in its group, with a bound that lets the compiler drop index checks. */
  static int lane(WorkItem item) {
    return item.localId() & (GROUP - 1);
  }

  /** How many slots the tile that starts at {@code base} has in use. */
  static int used(long base, long end) {
    return (int) Math.min(LENGTH, end - base);
  }

  int stripeSlot(int k) {
    return k * GROUP + me;
  }

  int blockSlot(int k) {
    return me * SHARE + k;
  }

  long get(int slot) {
    return words.get(slot);
  }

  void set(int slot, long word) {
    words.set(slot, word);
  }

  /** Fills this item's stripe. Gaps and unused slots get the padding. */
  void load(Sequence source, long base, int used, long padding) {
    // All loads are under way before the first store waits for one.
    long[] loaded = new long[SHARE];
    for (int k = 0; k < SHARE; k++) {
      loaded[k] = stripeSlot(k) < used ? source.atOr(base + stripeSlot(k), padding) : padding;
    }
    for (int k = 0; k < SHARE; k++) {
      set(stripeSlot(k), loaded[k]);
    }
  }

  /** Hands this item's stripe to the sink. */
  void store(Sink sink, long base, int used) {
    for (int k = 0; k < SHARE; k++) {
      if (stripeSlot(k) < used) {
        sink.put(base + stripeSlot(k), get(stripeSlot(k)));
      }
    }
  }
}
