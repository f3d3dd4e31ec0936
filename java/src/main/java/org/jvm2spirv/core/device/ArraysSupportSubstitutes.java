package org.jvm2spirv.core.device;

/** What the compiler compiles for the JDK's comparison of arrays, which reads raw memory. */
final class ArraysSupportSubstitutes {
  private ArraysSupportSubstitutes() {}

  /** Leaves all elements to the caller's loop, which only types narrower than a long have. */
  static int vectorizedMismatch(Object a, long fromA, Object b, long fromB, int length, int scale) {
    return ~length;
  }

  static int mismatch(long[] a, long[] b, int length) {
    return mismatch(a, 0, b, 0, length);
  }

  static int mismatch(long[] a, int fromA, long[] b, int fromB, int length) {
    for (int i = 0; i < length; i++) {
      if (a[fromA + i] != b[fromB + i]) {
        return i;
      }
    }
    return -1;
  }

  static int mismatch(double[] a, double[] b, int length) {
    return mismatch(a, 0, b, 0, length);
  }

  static int mismatch(double[] a, int fromA, double[] b, int fromB, int length) {
    for (int i = 0; i < length; i++) {
      if (Double.compare(a[fromA + i], b[fromB + i]) != 0) {
        return i;
      }
    }
    return -1;
  }
}
