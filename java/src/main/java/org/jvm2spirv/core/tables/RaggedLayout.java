package org.jvm2spirv.core.tables;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;

/** Where the rows of a ragged local array lie, in the form that docs/interface.md gives. */
public final class RaggedLayout {
  private final Map<Object, Integer> nodes = new IdentityHashMap<>();
  private int[] layout = new int[16];
  private int used;
  private long elements;

  /** Lays out {@code array}. A row that appears twice is one node. */
  public RaggedLayout(Object array) {
    nodeOf(array, DenseArray.depth(array.getClass()));
  }

  /** The ints of the layout. */
  public int[] ints() {
    return Arrays.copyOf(layout, used);
  }

  /** The number of elements in the local buffer. */
  public long elements() {
    return elements;
  }

  private int nodeOf(Object array, int depth) {
    if (array == null) {
      return -1;
    }
    Integer known = nodes.get(array);
    if (known != null) {
      return known;
    }
    int length = Array.getLength(array);
    int node = take(depth == 1 ? 2 : 2 + length);
    nodes.put(array, node);
    layout[node] = length;
    if (depth == 1) {
      // A start past an int's range is harmless: no device has that much local memory.
      layout[node + 1] = (int) elements;
      elements += length;
      return node;
    }
    layout[node + 1] = node + 2;
    for (int i = 0; i < length; i++) {
      int child = nodeOf(((Object[]) array)[i], depth - 1);
      layout[node + 2 + i] = child;
    }
    return node;
  }

  private int take(int count) {
    if (used + count > layout.length) {
      layout = Arrays.copyOf(layout, 2 * (used + count));
    }
    used += count;
    return used - count;
  }
}
