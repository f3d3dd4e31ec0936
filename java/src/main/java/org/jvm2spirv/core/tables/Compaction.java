package org.jvm2spirv.core.tables;

import java.util.Arrays;
import java.util.List;

/**
 * Gives lasting rows to the objects that a launch has made, and drops the rows that they replaced.
 * It is a copying collector over the handles, so nothing is hashed again. Tables that gained no
 * objects keep their numbering.
 */
final class Compaction {
  /** The rows of one table that are found to be live, in their new order. */
  private static final class Survivors {
    /** By old row: the new row plus 1, or 0. */
    final int[] forward;

    /** By new row. */
    final int[] oldRows;

    int count;

    /** The survivors before this one have had their links forwarded. */
    int scanned;

    Survivors(int rows) {
      forward = new int[rows];
      oldRows = new int[rows];
    }
  }

  private final List<Table> tables;
  private final int tagBits;

  /** By tag; null for a table that keeps its numbering. */
  private final Survivors[] survivors;

  Compaction(List<Table> tables, int tagBits) {
    this.tables = tables;
    this.tagBits = tagBits;
    survivors = new Survivors[tables.size()];
    for (Table table : tables) {
      int made = table.made().length;
      survivors[table.tag()] = made == 0 ? null : new Survivors(table.size() + made);
    }
  }

  /** The new handle for an old one, whose object is thereby live. */
  int forward(int handle) {
    int tag = handle & ((1 << tagBits) - 1);
    if (handle < 0 || survivors[tag] == null) {
      return handle;
    }
    Survivors live = survivors[tag];
    int row = handle >>> tagBits;
    if (live.forward[row] == 0) {
      live.oldRows[live.count] = row;
      live.forward[row] = ++live.count;
    }
    return live.forward[row] - 1 << tagBits | tag;
  }

  void forwardAll(References references) {
    int[] handles = references.handles();
    for (int i = 0; i < references.numbered(); i++) {
      handles[i] = forward(handles[i]);
    }
  }

  /** Follows the links from all that is live so far, and then moves the rows. */
  void finish() {
    for (Table table : tables) {
      if (survivors[table.tag()] == null) {
        table.links().forEach(this::forwardAll);
      }
    }
    for (boolean more = true; more; ) {
      more = false;
      for (Table table : tables) {
        more |= scan(table, survivors[table.tag()]);
      }
    }
    for (Table table : tables) {
      Survivors live = survivors[table.tag()];
      if (live != null) {
        table.keepRows(Arrays.copyOf(live.oldRows, live.count));
      }
    }
  }

  private boolean scan(Table table, Survivors live) {
    if (live == null || live.scanned == live.count) {
      return false;
    }
    int end = live.count;
    for (References link : table.links()) {
      int[] handles = link.handles();
      for (int i = live.scanned; i < end; i++) {
        handles[live.oldRows[i]] = forward(handles[live.oldRows[i]]);
      }
    }
    live.scanned = end;
    return true;
  }
}
