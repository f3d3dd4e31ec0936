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

  /**
   * Open addressing. A slot is 0, or a row plus 1 under {@link #rowMask} with bits of its hash
   * above, which spare most probes a second cache miss.
   */
  private int[] slots = new int[1];

  private int rowMask;

  /** The objects, by row. It may be longer than {@link #size()}. */
  Object[] rows() {
    return rows;
  }

  int size() {
    return size;
  }

  /** The row of {@code object}, or -1. */
  int find(Object object) {
    return (slots[slotOf(object)] & rowMask) - 1;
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
      if (rows[size] != object) {
        rows[size] = object;
      }
      slots[slot] = hash(object) & ~rowMask | ++size;
    }
    return (slots[slot] & rowMask) - 1;
  }

  /**
   * Guesses that these objects are the next rows. One bulk copy costs the collector far less than a
   * store for each.
   */
  void propose(Object[] objects, int from, int to) {
    System.arraycopy(objects, from, rows, size, Math.min(to - from, rows.length - size));
  }

  /**
   * Reads the slots where the searches for those objects that are of this class start, to bring
   * them into the cache. The result means nothing.
   */
  int touch(Object[] objects, int from, int to, Class<?> type) {
    int[] homes = new int[to - from];
    int count = 0;
    for (int i = from; i < to; i++) {
      if (objects[i] != null && objects[i].getClass() == type) {
        homes[count++] = home(hash(objects[i]));
      }
    }
    // Only in a loop this short do many misses overlap.
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[homes[i]];
    }
    return sum;
  }

  /** Frees all but the rows. Nothing can be found or added afterwards. */
  void seal() {
    slots = null;
    if (rows.length - size > size / 8) {
      rows = Arrays.copyOf(rows, size);
    }
    Arrays.fill(rows, size, rows.length, null);
  }

  /** Gives a sealed index other rows. */
  void replace(Object[] objects) {
    rows = objects;
    size = objects.length;
  }

  private static int hash(Object object) {
    return System.identityHashCode(object) * 0x9E3779B9;
  }

  /** Takes the hash's low bits first, since a slot keeps the high ones. */
  private int home(int hash) {
    return (int) (Integer.toUnsignedLong(Integer.reverseBytes(hash)) * slots.length >>> 32);
  }

  private int slotOf(Object object) {
    int hash = hash(object);
    int slot = home(hash);
    for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
      if (((entry ^ hash) & ~rowMask) == 0 && rows[(entry & rowMask) - 1] == object) {
        break;
      }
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
    rowMask = -1 >>> Integer.numberOfLeadingZeros(capacity);
    for (int row = 0; row < size; row++) {
      slots[slotOf(rows[row])] = hash(rows[row]) & ~rowMask | row + 1;
    }
  }
}
