package org.jvm2spirv.core.device;

import java.util.Comparator;

/** What the compiler compiles for the sorts of {@link java.util.Arrays}, whose own recurse. */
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
