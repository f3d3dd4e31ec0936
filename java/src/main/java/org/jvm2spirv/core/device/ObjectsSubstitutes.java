package org.jvm2spirv.core.device;

/**
 * What the compiler compiles for the range checks of {@link java.util.Objects}, whose own build
 * their messages through lists.
 */
final class ObjectsSubstitutes {
  private ObjectsSubstitutes() {}

  static int checkFromToIndex(int from, int to, int length) {
    return (int) checkFromToIndex((long) from, to, length);
  }

  static long checkFromToIndex(long from, long to, long length) {
    if (from < 0 || from > to || to > length) {
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + to + ") out of bounds for length " + length);
    }
    return from;
  }

  static int checkFromIndexSize(int from, int size, int length) {
    return (int) checkFromIndexSize((long) from, size, length);
  }

  static long checkFromIndexSize(long from, long size, long length) {
    if ((length | from | size) < 0 || size > length - from) {
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + from + " + " + size + ") out of bounds for length " + length);
    }
    return from;
  }
}
