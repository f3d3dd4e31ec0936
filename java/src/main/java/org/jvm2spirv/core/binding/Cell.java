package org.jvm2spirv.core.binding;

import java.lang.reflect.Array;
import org.jvm2spirv.core.reflect.ScalarType;

/** The one-element buffer of a field that a kernel writes. */
final class Cell {
  private final Object array;
  private long initial;

  Cell(ScalarType type) {
    array =
        switch (type.bytes()) {
          case 1 -> new byte[1];
          case 2 -> new short[1];
          case 4 -> new int[1];
          default -> new long[1];
        };
  }

  /** Stores the word that the launch starts with, and returns the buffer. */
  Object fill(long word) {
    if (array instanceof byte[] bytes) {
      bytes[0] = (byte) word;
    } else if (array instanceof short[] shorts) {
      shorts[0] = (short) word;
    } else if (array instanceof int[] ints) {
      ints[0] = (int) word;
    } else {
      ((long[]) array)[0] = word;
    }
    initial = word();
    return array;
  }

  /** The word in the buffer, of which only the type's own bytes are significant. */
  long word() {
    return Array.getLong(array, 0);
  }

  boolean hasChanged() {
    return word() != initial;
  }
}
