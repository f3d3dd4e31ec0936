package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalLong;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each operation on ints against its sequential stream. */
class IntValuesTest {
  @OnEachDevice
  void sumFusesMapsAndFilters(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n);
      assertEquals(
          IntStream.of(a).filter(x -> x % 3 != 0).map(x -> x * 7).map(x -> x ^ 5).sum(),
          gpu.range(n)
              .map(i -> a[i])
              .filter(x -> x % 3 != 0)
              .map(x -> x * 7)
              .map(x -> x ^ 5)
              .sum());
    }
  }

  @OnEachDevice
  void reduceAndScanKeepTheOrder(Accelerator gpu) {
    IntBinaryOperator compose = Samples::compose;
    for (int n : Samples.sizes()) {
      int[] a = Samples.maps(n);
      IntArray x = gpu.copyOf(a);
      assertEquals(
          IntStream.of(a).reduce(Samples.UNCHANGED, compose),
          x.values().reduce(Samples.UNCHANGED, compose));
      Arrays.parallelPrefix(a, compose);
      assertArrayEquals(a, x.values().scan(Samples.UNCHANGED, compose).toArray());
    }
  }

  @OnEachDevice
  void filterKeepsTheOrder(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n);
      int[] expected = IntStream.of(a).filter(x -> x > 0).toArray();
      IntValues positive = gpu.range(n).map(i -> a[i]).filter(x -> x > 0);
      assertArrayEquals(expected, positive.toArray());
      assertEquals(expected.length, positive.count());
    }
  }

  @OnEachDevice
  void histogramCountsAndChecksItsBins(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      int[] a = IntStream.of(Samples.ints(n)).map(x -> Math.floorMod(x, 37)).toArray();
      long[] expected = new long[37];
      IntStream.of(a).forEach(x -> expected[x]++);
      assertArrayEquals(expected, gpu.copyOf(a).values().histogram(37));
    }
    IntValues outside = gpu.copyOf(new int[] {1, 37}).values();
    assertEquals(
        "Index 37 out of bounds for length 37",
        assertThrows(IndexOutOfBoundsException.class, () -> outside.histogram(37)).getMessage());
  }

  @OnEachDevice
  void sortsASliceAndNothingElse(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n + 2);
      IntArray x = gpu.copyOf(a);
      x.slice(1, n + 1).sort();
      Arrays.sort(a, 1, n + 1);
      assertArrayEquals(a, x.toArray());
    }
  }

  @Test
  void theRestOnThreads() {
    checkTheRest(Accelerator.threads());
  }

  @Test
  @Tag("all")
  void theRestOnADevice() {
    checkTheRest(Accelerator.best());
  }

  @Test
  void aTargetMustFitAndNotClash() {
    try (Accelerator gpu = Accelerator.threads()) {
      IntArray x = gpu.copyOf(new int[] {1, 2, 3, 4});
      assertThrows(IllegalArgumentException.class, () -> gpu.range(5).into(x));
      assertThrows(IllegalArgumentException.class, () -> x.values().filter(v -> v > 1).into(x));
      assertThrows(
          IllegalArgumentException.class, () -> x.slice(0, 3).values().into(x.slice(1, 4)));
      assertArrayEquals(new int[] {1, 2, 3, 4}, x.toArray());
      assertEquals(1, x.slice(0, 2).values().filter(v -> v > 1).into(x.slice(2, 4)));
      assertArrayEquals(new int[] {1, 2, 2, 4}, x.toArray());
    }
  }

  private static void checkTheRest(Accelerator gpu) {
    try (gpu) {
      for (int n : Samples.sizes()) {
        int[] a = Samples.ints(n);
        checkExtremes(gpu, a);
        checkScans(gpu, a);
        checkSortBy(gpu, a);
      }
      int bins = 5_000_000;
      long[] counts = gpu.range(1000).map(i -> i / 2 * 9973).histogram(bins);
      assertEquals(1000, Arrays.stream(counts).sum());
      assertEquals(2, counts[499 * 9973]);
    }
  }

  private static void checkExtremes(Accelerator gpu, int[] a) {
    IntValues odd = gpu.range(a.length).map(i -> a[i] % 100).filter(x -> x % 2 != 0);
    int[] indices = IntStream.range(0, a.length).filter(i -> a[i] % 2 != 0).toArray();
    assertEquals(IntStream.of(indices).map(i -> a[i] % 100).min(), odd.min());
    assertEquals(IntStream.of(indices).map(i -> a[i] % 100).max(), odd.max());
    OptionalLong best = OptionalLong.empty();
    for (int i : indices) {
      if (best.isEmpty() || a[i] % 100 > a[(int) best.getAsLong()] % 100) {
        best = OptionalLong.of(i);
      }
    }
    assertEquals(best, odd.argMax());
  }

  private static void checkScans(Accelerator gpu, int[] a) {
    IntArray x = gpu.copyOf(a);
    int[] filtered = IntStream.of(a).filter(v -> v < 0).toArray();
    Arrays.parallelPrefix(filtered, Integer::sum);
    assertArrayEquals(filtered, x.values().filter(v -> v < 0).scan(0, Integer::sum).toArray());
    int[] all = a.clone();
    Arrays.parallelPrefix(all, Integer::sum);
    assertEquals(a.length, x.values().scanInto(x, 0, Integer::sum));
    assertArrayEquals(all, x.toArray());
  }

  private static void checkSortBy(Accelerator gpu, int[] a) {
    IntArray indices = gpu.range(a.length).toResident();
    indices.sortBy(i -> a[i] % 50);
    assertArrayEquals(
        IntStream.range(0, a.length)
            .boxed()
            .sorted(Comparator.comparingInt(i -> a[i] % 50))
            .mapToInt(i -> i)
            .toArray(),
        indices.toArray());
  }
}
