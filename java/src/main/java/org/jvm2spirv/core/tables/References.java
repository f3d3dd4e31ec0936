package org.jvm2spirv.core.tables;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jvm2spirv.core.KernelRefusedException;

/**
 * A sequence of Java references, and the handles that they had when the tables were numbered. One
 * that the kernel only stores into is never numbered, and its handles are all {@link
 * Tables#UNKNOWN}.
 */
public abstract class References {
  private static final int MAX_COUNT = Integer.MAX_VALUE - 8;

  private int[] handles = new int[0];
  private int numbered;

  /** The number of references. */
  public abstract int count();

  /**
   * Whether the references from {@code from} up to {@code to} are those that their handles name.
   */
  abstract boolean match(int from, int to, Tables tables);

  /**
   * Stores the references whose handles a kernel has changed.
   *
   * @param found the handles from {@code from} up to {@code to}, from index 0
   */
  public abstract void scatter(int from, int to, IntBuffer found, Tables tables);

  /** Copies the handles from {@code from} up to {@code to} to {@code out}, from index 0. */
  public final void gather(int from, int to, IntBuffer out) {
    if (numbered > 0) {
      out.put(0, handles, from, to - from);
      return;
    }
    for (int i = 0; i < to - from; i++) {
      out.put(i, Tables.UNKNOWN);
    }
  }

  /** Whether no reference has changed since it was numbered. */
  final boolean isCurrent(Tables tables) {
    AtomicBoolean changed = new AtomicBoolean();
    Blocks.forEach(
        0,
        numbered,
        4 * Blocks.ROWS,
        (from, to) -> {
          if (!changed.get() && !match((int) from, (int) to, tables)) {
            changed.set(true);
          }
        });
    return !changed.get();
  }

  final int[] handles() {
    return handles;
  }

  /** Numbers the references that come next. */
  final void number(Object[] references, Tables tables) {
    if (references.length > handles.length - numbered) {
      checkCount((long) numbered + references.length);
      long capacity = (long) numbered + Math.max(references.length, numbered / 2);
      handles = Arrays.copyOf(handles, (int) Math.min(capacity, MAX_COUNT));
    }
    tables.addAll(references, handles, numbered);
    numbered += references.length;
  }

  static void checkCount(long count) {
    if (count > MAX_COUNT) {
      throw new KernelRefusedException(
          "the kernel's arrays of one class hold over 2^31 references");
    }
  }

  /** Takes note of the handle that the kernel left at an index, and says whether it is new. */
  final boolean update(int index, int handle) {
    if (numbered == 0) {
      return handle != Tables.UNKNOWN;
    }
    boolean changed = handles[index] != handle;
    handles[index] = handle;
    return changed;
  }
}
