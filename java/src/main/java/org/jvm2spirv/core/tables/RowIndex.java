package org.jvm2spirv.core.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jvm2spirv.core.KernelRefusedException;

/**
 * Numbers objects by identity, in the order in which they are added. It takes a third of the memory
 * of an IdentityHashMap, and the hashed part can be dropped once the numbering is complete.
 */
final class RowIndex {
  /** The slots, at one and a half a row, must fit an array. */
  static final int MAX_ROWS = 1 << 30;

  /** How many searches are begun together, so that their cache misses overlap. */
  static final int BATCH = 256;

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);

  private Object[] rows = new Object[0];
  private int size;

  /**
   * Open addressing. A slot is 0, or a row plus 1 under {@link #rowMask} with bits of its hash
   * above, which spare most probes a second cache miss.
   */
  private int[] slots = new int[1];

  private int rowMask;

  /** Keeps the JIT compiler from dropping the reads that warm the cache. */
  private int touched;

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
   * An index of these rows and then the objects, hashed in parallel. Null unless each is new and of
   * this class, as those of a large array usually are.
   */
  RowIndex followedBy(Object[] objects, Class<?> type) {
    RowIndex longer = new RowIndex();
    longer.size = size + objects.length;
    longer.allocate(rows, longer.size);
    System.arraycopy(objects, 0, longer.rows, size, objects.length);
    AtomicBoolean failed = new AtomicBoolean();
    Blocks.forEach(
        0,
        longer.size,
        Blocks.ROWS,
        (from, to) -> {
          for (int row = (int) from; row < to && !failed.get(); row += BATCH) {
            if (!longer.claimSlots(row, (int) Math.min(row + BATCH, to), type)) {
              failed.set(true);
            }
          }
        });
    return failed.get() ? null : longer;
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
   * them into the cache.
   */
  void touch(Object[] objects, int from, int to, Class<?> type) {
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
    touched = sum;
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
      if (names(entry, hash, object)) {
        break;
      }
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }

  /** Other threads do the same for other rows. */
  private boolean claimSlots(int from, int to, Class<?> type) {
    touch(rows, from, to, type);
    for (int row = from; row < to; row++) {
      if (rows[row] == null || rows[row].getClass() != type) {
        return false;
      }
      int hash = hash(rows[row]);
      int slot = home(hash);
      for (int entry;
          (entry = (int) SLOT.compareAndExchange(slots, slot, 0, hash & ~rowMask | row + 1))
              != 0; ) {
        if (names(entry, hash, rows[row])) {
          return false;
        }
        slot = slot + 1 == slots.length ? 0 : slot + 1;
      }
    }
    return true;
  }

  private boolean names(int entry, int hash, Object object) {
    return ((entry ^ hash) & ~rowMask) == 0 && rows[(entry & rowMask) - 1] == object;
  }

  /** Makes room, with these rows first and every slot empty. */
  private void allocate(Object[] first, int capacity) {
    rows = Arrays.copyOf(first, capacity);
    slots = new int[capacity + capacity / 2 + 1];
    rowMask = -1 >>> Integer.numberOfLeadingZeros(capacity);
  }

  private void grow(int expected) {
    if (size == MAX_ROWS) {
      throw new KernelRefusedException("the kernel reaches over 2^30 objects of one class");
    }
    int capacity = (int) Math.min((long) size + Math.max(expected, size / 2 + 4), MAX_ROWS);
    allocate(rows, capacity);
    for (int row = 0; row < size; row++) {
      slots[slotOf(rows[row])] = hash(rows[row]) & ~rowMask | row + 1;
    }
  }
}
