package org.jvm2spirv.core.tables;

import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicBoolean;

/** The rows that a rectangular nested array had when it was inspected. */
public final class DenseArray {
  /** The arrays at each depth, in row-major order; depth 0 has the outermost alone. */
  private final Object[][] levels;

  private final int[] lengths;

  private DenseArray(Object[][] levels, int[] lengths) {
    this.levels = levels;
    this.lengths = lengths;
  }

  /** The number of dimensions of an array class. */
  public static int depth(Class<?> type) {
    return type.isArray() ? 1 + depth(type.getComponentType()) : 0;
  }

  /** The class that an array class has at the end of all its dimensions. */
  public static Class<?> leafType(Class<?> type) {
    return type.isArray() ? leafType(type.getComponentType()) : type;
  }

  /** Returns null if a row is null, or rows at one depth differ in length. */
  public static DenseArray inspect(Object[] array) {
    int depth = depth(array.getClass());
    Object[][] levels = new Object[depth][];
    int[] lengths = new int[depth];
    levels[0] = new Object[] {array};
    for (int level = 0; level < depth; level++) {
      lengths[level] = commonLength(levels[level]);
      if (lengths[level] < 0) {
        return null;
      }
      if (level + 1 < depth) {
        if ((long) levels[level].length * lengths[level] > RowIndex.MAX_ROWS) {
          return null;
        }
        levels[level + 1] = children(levels[level], lengths[level]);
      }
    }
    return new DenseArray(levels, lengths);
  }

  private static int commonLength(Object[] rows) {
    int length = rows.length == 0 || rows[0] == null ? 0 : Array.getLength(rows[0]);
    for (Object row : rows) {
      if (row == null || Array.getLength(row) != length) {
        return -1;
      }
    }
    return length;
  }

  private static Object[] children(Object[] parents, int length) {
    Object[] children = new Object[parents.length * length];
    for (int i = 0; i < parents.length; i++) {
      System.arraycopy(parents[i], 0, children, i * length, length);
    }
    return children;
  }

  /** The length in one dimension. */
  public int length(int dimension) {
    return lengths[dimension];
  }

  /** The number of primitive elements. */
  public long elements() {
    return (long) levels[levels.length - 1].length * lengths[lengths.length - 1];
  }

  /** The innermost rows. */
  public PackedArrays leaves() {
    Object[] leaves = levels[levels.length - 1];
    return new PackedArrays(leaves, leaves.length);
  }

  /** Whether no row has been replaced since. */
  public boolean isCurrent() {
    AtomicBoolean changed = new AtomicBoolean();
    for (int level = 1; level < levels.length; level++) {
      Object[] parents = levels[level - 1];
      Object[] rows = levels[level];
      int length = lengths[level - 1];
      Blocks.forEach(
          0,
          rows.length,
          16 * Blocks.ROWS,
          (from, to) -> {
            if (!holdsRows(parents, length, rows, (int) from, (int) to)) {
              changed.set(true);
            }
          });
    }
    return !changed.get();
  }

  private static boolean holdsRows(Object[] parents, int length, Object[] rows, int from, int to) {
    for (int row = from; row < to; ) {
      Object[] parent = (Object[]) parents[row / length];
      for (int i = row % length; i < length && row < to; i++, row++) {
        if (parent[i] != rows[row]) {
          return false;
        }
      }
    }
    return true;
  }

  /** The arrays at one depth. */
  Object[] level(int depth) {
    return levels[depth];
  }

  int depth() {
    return levels.length;
  }
}
