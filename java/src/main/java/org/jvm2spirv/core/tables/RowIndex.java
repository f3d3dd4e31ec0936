package org.jvm2spirv.core.tables;

import java.util.Arrays;
import org.jvm2spirv.core.KernelRefusedException;

/**
 * Numbers objects by identity, in the order in which they are added. It takes a third of the memory
 * of an IdentityHashMap, and the hashed part can be dropped once the numbering is complete.
 */
final class RowIndex {
  /** The slots, at one and a half a row, must fit an array. */
  static final int MAX_ROWS = 1 << 30;

  private Object[] rows = new Object[0];
  private int size;

  /** Open addressing; a slot holds a row plus 1, or 0. */
  private int[] slots = new int[1];

  /** The objects, by row. It may be longer than {@link #size()}. */
  Object[] rows() {
    return rows;
  }

  int size() {
    return size;
  }

  /** The row of {@code object}, or -1. */
  int find(Object object) {
    return slots[slotOf(object)] - 1;
  }

  /**
   * The row of {@code object}, which is added if it is new.
   *
   * @param expected how many objects may be about to be added, this one included
   */
  int add(Object object, int expected) {
    int slot = slotOf(object);
    if (slots[slot] == 0) {
      if (size == rows.length) {
        grow(expected);
        slot = slotOf(object);
      }
      rows[size] = object;
      slots[slot] = ++size;
    }
    return slots[slot] - 1;
  }

  /** Frees all but the rows. Nothing can be found or added afterwards. */
  void seal() {
    slots = null;
    if (rows.length - size > size / 8) {
      rows = Arrays.copyOf(rows, size);
    }
  }

  private int slotOf(Object object) {
    long mixed = Integer.toUnsignedLong(System.identityHashCode(object) * 0x9E3779B9);
    int slot = (int) (mixed * slots.length >>> 32);
    while (slots[slot] != 0 && rows[slots[slot] - 1] != object) {
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }

  private void grow(int expected) {
    if (size == MAX_ROWS) {
      throw new KernelRefusedException("the kernel reaches over 2^30 objects of one class");
    }
    int capacity = (int) Math.min((long) size + Math.max(expected, size / 2 + 4), MAX_ROWS);
    rows = Arrays.copyOf(rows, capacity);
    slots = new int[capacity + capacity / 2 + 1];
    for (int row = 0; row < size; row++) {
      slots[slotOf(rows[row])] = row + 1;
    }
  }
}
