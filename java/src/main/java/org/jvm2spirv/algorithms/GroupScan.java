package org.jvm2spirv.algorithms;

import static org.jvm2spirv.algorithms.Machine.GROUP;

import org.jvm2spirv.WorkItem;

/**
 * Folds one word from each item of a group, in the items' order. The group must pass a barrier
 * between reading one scan's results and starting the next.
 */
final class GroupScan {
  private final WorkItem item;
  private final Fold fold;
  private final int me;

  /**
   * Two halves that take turns, so that a step needs one barrier. The last step fills the first.
   */
  private final LocalWords cells;

  GroupScan(WorkItem item, Fold fold) {
    this.item = item;
    this.fold = fold;
    me = Tile.lane(item);
    cells = fold.width().local(item, 2 * GROUP);
  }

  void scan(long word) {
    long prefix = word;
    cells.set(me, prefix);
    item.barrier();
    for (int distance = 1; distance < GROUP; distance *= 4) {
      prefix = step(prefix, distance, 0, GROUP);
      prefix = step(prefix, 2 * distance, GROUP, 0);
    }
  }

  /** The fold of the words of the items before this one. */
  long before() {
    return me == 0 ? fold.identity() : cells.get(me - 1);
  }

  long total() {
    return cells.get(GROUP - 1);
  }

  private long step(long prefix, int distance, int from, int to) {
    long longer = me < distance ? prefix : fold.apply(cells.get(from + me - distance), prefix);
    cells.set(to + me, longer);
    item.barrier();
    return longer;
  }
}
