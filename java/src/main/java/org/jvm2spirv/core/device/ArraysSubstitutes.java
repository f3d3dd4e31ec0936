package org.jvm2spirv.core.device;

import java.util.Comparator;

/**
 * What the compiler compiles for {@link java.util.Arrays}. Its own sorts recurse, and its copies
 * may clone the original, whose length need not be fixed for the launch.
 */
final class ArraysSubstitutes {
  private ArraysSubstitutes() {}

  static void sort(byte[] a) {
    sort(a, 0, a.length);
  }

  static void sort(byte[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> a[i] < a[j],
        (i, j) -> {
          byte first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(char[] a) {
    sort(a, 0, a.length);
  }

  static void sort(char[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> a[i] < a[j],
        (i, j) -> {
          char first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(short[] a) {
    sort(a, 0, a.length);
  }

  static void sort(short[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> a[i] < a[j],
        (i, j) -> {
          short first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(int[] a) {
    sort(a, 0, a.length);
  }

  static void sort(int[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> a[i] < a[j],
        (i, j) -> {
          int first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(long[] a) {
    sort(a, 0, a.length);
  }

  static void sort(long[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> a[i] < a[j],
        (i, j) -> {
          long first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(float[] a) {
    sort(a, 0, a.length);
  }

  static void sort(float[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> Float.compare(a[i], a[j]) < 0,
        (i, j) -> {
          float first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(double[] a) {
    sort(a, 0, a.length);
  }

  static void sort(double[] a, int from, int to) {
    checkRange(a.length, from, to);
    shellSort(
        from,
        to,
        (i, j) -> Double.compare(a[i], a[j]) < 0,
        (i, j) -> {
          double first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  static void sort(Object[] a) {
    sort(a, 0, a.length, null);
  }

  static void sort(Object[] a, int from, int to) {
    sort(a, from, to, null);
  }

  static <T> void sort(T[] a, Comparator<? super T> order) {
    sort(a, 0, a.length, order);
  }

  /** Equal objects keep their order, so this sorts by insertion. */
  @SuppressWarnings("unchecked")
  static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
    checkRange(a.length, from, to);
    for (int next = from + 1; next < to; next++) {
      T item = a[next];
      int at = next;
      for (; at > from; at--) {
        T before = a[at - 1];
        if ((order == null ? ((Comparable<T>) item).compareTo(before) : order.compare(item, before))
            >= 0) {
          break;
        }
        a[at] = before;
      }
      a[at] = item;
    }
  }

  static boolean[] copyOf(boolean[] original, int length) {
    return copy(original, original.length, 0, new boolean[length], length);
  }

  static boolean[] copyOfRange(boolean[] original, int from, int to) {
    return copy(original, original.length, from, new boolean[lengthOf(from, to)], to - from);
  }

  static byte[] copyOf(byte[] original, int length) {
    return copy(original, original.length, 0, new byte[length], length);
  }

  static byte[] copyOfRange(byte[] original, int from, int to) {
    return copy(original, original.length, from, new byte[lengthOf(from, to)], to - from);
  }

  static char[] copyOf(char[] original, int length) {
    return copy(original, original.length, 0, new char[length], length);
  }

  static char[] copyOfRange(char[] original, int from, int to) {
    return copy(original, original.length, from, new char[lengthOf(from, to)], to - from);
  }

  static short[] copyOf(short[] original, int length) {
    return copy(original, original.length, 0, new short[length], length);
  }

  static short[] copyOfRange(short[] original, int from, int to) {
    return copy(original, original.length, from, new short[lengthOf(from, to)], to - from);
  }

  static int[] copyOf(int[] original, int length) {
    return copy(original, original.length, 0, new int[length], length);
  }

  static int[] copyOfRange(int[] original, int from, int to) {
    return copy(original, original.length, from, new int[lengthOf(from, to)], to - from);
  }

  static long[] copyOf(long[] original, int length) {
    return copy(original, original.length, 0, new long[length], length);
  }

  static long[] copyOfRange(long[] original, int from, int to) {
    return copy(original, original.length, from, new long[lengthOf(from, to)], to - from);
  }

  static float[] copyOf(float[] original, int length) {
    return copy(original, original.length, 0, new float[length], length);
  }

  static float[] copyOfRange(float[] original, int from, int to) {
    return copy(original, original.length, from, new float[lengthOf(from, to)], to - from);
  }

  static double[] copyOf(double[] original, int length) {
    return copy(original, original.length, 0, new double[length], length);
  }

  static double[] copyOfRange(double[] original, int from, int to) {
    return copy(original, original.length, from, new double[lengthOf(from, to)], to - from);
  }

  private static int lengthOf(int from, int to) {
    if (to - from < 0) {
      throw new IllegalArgumentException(from + " > " + to);
    }
    return to - from;
  }

  private static <T> T copy(T source, int sourceLength, int from, T target, int length) {
    System.arraycopy(source, from, target, 0, Math.min(sourceLength - from, length));
    return target;
  }

  private static void checkRange(int length, int from, int to) {
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    if (from < 0 || to > length) {
      throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }
  }

  private static void shellSort(int from, int to, Order order, Exchange exchange) {
    int gap = 1;
    while (gap < (to - from) / 9) {
      gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
      for (int next = from; next < to - gap; next++) {
        for (int at = next; at >= from && order.isLess(at + gap, at); at -= gap) {
          exchange.swap(at, at + gap);
        }
      }
    }
  }

  private interface Order {
    boolean isLess(int i, int j);
  }

  private interface Exchange {
    void swap(int i, int j);
  }
}
