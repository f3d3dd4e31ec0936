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

  /** Null while they are evenly spaced, as those of an array of distinct objects are. */
  private int[] handles = new int[0];

  private int firstHandle;
  private int spacing;
  private int numbered;

  /** Whether the launch in progress has stored into them. */
  private boolean changed;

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
    if (numbered > 0 && handles != null) {
      out.put(0, handles, from, to - from);
      return;
    }
    for (int i = 0; i < to - from; i++) {
      out.put(i, numbered > 0 ? handleAt(from + i) : Tables.UNKNOWN);
    }
  }

  /** Whether no reference has changed since it was numbered. */
  final boolean isCurrent(Tables tables) {
    AtomicBoolean differs = new AtomicBoolean();
    Blocks.forEach(
        0,
        numbered,
        4 * Blocks.ROWS,
        (from, to) -> {
          if (!differs.get() && !match((int) from, (int) to, tables)) {
            differs.set(true);
          }
        });
    return !differs.get();
  }

  final int numbered() {
    return numbered;
  }

  final int handleAt(int index) {
    return handles == null ? firstHandle + index * spacing : handles[index];
  }

  /** The handles, to be changed. */
  final int[] handles() {
    unpack();
    return handles;
  }

  /** Frees the handles if they can be computed. */
  final void pack() {
    if (numbered < 2) {
      return;
    }
    for (int i = 2; i < numbered; i++) {
      if (handles[i] - handles[i - 1] != handles[1] - handles[0]) {
        return;
      }
    }
    firstHandle = handles[0];
    spacing = handles[1] - handles[0];
    handles = null;
  }

  /** Each thread that scatters calls it first. */
  final synchronized void unpack() {
    if (handles == null) {
      int[] all = new int[numbered];
      Arrays.setAll(all, this::handleAt);
      handles = all;
    }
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
    if (handles[index] == handle) {
      return false;
    }
    handles[index] = handle;
    if (!changed) {
      // Written once, since the threads that scatter share its cache line.
      changed = true;
    }
    return true;
  }

  /** Whether a kernel has stored into them since this was last asked. */
  final boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  /** Makes room for the handles in new rows, which start as null. */
  final void extend(int rows) {
    unpack();
    if (handles.length < numbered + rows) {
      handles = Arrays.copyOf(handles, numbered + rows);
    }
    Arrays.fill(handles, numbered, numbered + rows, Tables.NULL);
  }

  /** Notes the handle in a new row, if the references are numbered. */
  public final void record(int row, int handle) {
    if (row < handles.length) {
      handles[row] = handle;
    }
  }

  /** Keeps the handles at these indices, in this order. */
  final void keep(int[] indices) {
    int[] old = handles();
    handles = new int[indices.length];
    numbered = indices.length;
    Arrays.setAll(handles, i -> old[indices[i]]);
  }
}
