package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What longs, floats, doubles and records add to {@link IntValuesTest}. */
class OtherValuesTest {
  /** The map x -> scale x + shift, and the first index with the greatest value. */
  record Summary(Affine map, int index, float greatest) {
    static final Summary NONE = new Summary(new Affine(1, 0), -1, Float.NEGATIVE_INFINITY);

    Summary then(Summary next) {
      Summary best = next.greatest > greatest ? next : this;
      return new Summary(map.then(next.map), best.index, best.greatest);
    }
  }

  record Affine(long scale, long shift) {
    Affine then(Affine next) {
      return new Affine(scale * next.scale, shift * next.scale + next.shift);
    }
  }

  record Named(String name, int count) {}

  @OnEachDevice
  void aFloatSumIsAccurateAndRepeatable(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      float[] a = Samples.wholeFloats(n);
      FloatValues thirds = gpu.range(n).mapToFloat(i -> a[i] * a[i] / 3);
      double exact = IntStream.range(0, n).mapToDouble(i -> a[i] * a[i] / 3).sum();
      float sum = thirds.sum();
      assertEquals(exact, sum, exact * 1e-5);
      for (int run = 0; run < 3; run++) {
        assertEquals(sum, thirds.sum());
      }
    }
  }

  @OnEachDevice
  void recordsAreReducedInOrder(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      long[] a = Samples.longs(n);
      IntFunction<Summary> summary = i -> new Summary(new Affine(a[i] | 1, i), i, a[i] % 1000);
      assertEquals(
          IntStream.range(0, n)
              .mapToObj(summary)
              .filter(s -> s.index % 5 != 1)
              .reduce(Summary.NONE, Summary::then),
          gpu.range(n)
              .mapToObj(summary)
              .filter(s -> s.index % 5 != 1)
              .reduce(Summary.NONE, Summary::then));
    }
  }

  @OnEachDevice
  void aChainPassesThroughEveryType(Accelerator gpu) {
    Named[] named = new Named[1001];
    Arrays.setAll(named, i -> new Named("n" + i, i * 7 % 100));
    ObjectValues<Named> odd =
        gpu.range(named.length).mapToObj(i -> named[i]).filter(n -> n.count % 2 == 1);
    long[] expected =
        Arrays.stream(named).mapToLong(Named::count).filter(c -> c % 2 == 1).toArray();
    assertEquals(
        LongStream.of(expected).map(c -> 3 * c / 2).sum(),
        odd.map(n -> new Affine(n.count, 3))
            .mapToLong(a -> a.scale * a.shift)
            .mapToObj(v -> new Affine(v, 0))
            .mapToDouble(Affine::scale)
            .mapToFloat(v -> (float) v / 4)
            .mapToObj(v -> new Summary(null, 0, 2 * v))
            .mapToFloat(Summary::greatest)
            .mapToLong(v -> (long) v)
            .mapToObj(v -> new Named(null, (int) v))
            .mapToInt(Named::count)
            .sum());
    int[] total = new int[1];
    odd.forEach(n -> Atomic.add(total, 0, n.count));
    assertEquals(LongStream.of(expected).sum(), total[0]);
    assertEquals(expected.length, odd.count());
  }

  @Test
  void aRecordThatWouldLoseAFieldIsRefused() {
    try (Accelerator gpu = Accelerator.threads()) {
      ObjectValues<Named> values = gpu.range(3).mapToObj(i -> new Named("", i));
      Exception e =
          assertThrows(
              IllegalArgumentException.class, () -> values.reduce(new Named("", 0), (a, b) -> a));
      assertTrue(e.getMessage().contains("Named: its field name"), e.getMessage());
    }
  }

  @Test
  void eachTypeOnThreads() {
    checkEachType(Accelerator.threads());
  }

  @Test
  @Tag("all")
  void eachTypeOnADevice() {
    checkEachType(Accelerator.best());
  }

  private static void checkEachType(Accelerator gpu) {
    try (gpu) {
      for (int n : Samples.sizes()) {
        checkLongs(gpu, Samples.longs(n));
        checkFloats(gpu, Samples.wholeFloats(n), Samples.anyFloats(n));
        checkDoubles(gpu, Samples.longs(n));
      }
      FloatValues zeros = gpu.copyOf(new float[] {0f, -0f, 0f}).values();
      assertEquals(-0.0, zeros.min().orElseThrow());
      assertEquals(OptionalLong.of(1), zeros.argMin());
      FloatValues withNaN = gpu.copyOf(new float[] {1, 2, Float.NaN}).values();
      assertEquals(Double.NaN, withNaN.min().orElseThrow());
      assertEquals(OptionalLong.of(2), withNaN.argMin());
    }
  }

  private static void checkLongs(Accelerator gpu, long[] a) {
    LongArray x = gpu.copyOf(a);
    assertEquals(LongStream.of(a).sum(), gpu.range(a.length).mapToLong(i -> a[i]).sum());
    assertEquals(LongStream.of(a).max(), gpu.range(x.length()).map(x::get).max());
    long[] prefixes = a.clone();
    Arrays.parallelPrefix(prefixes, Math::min);
    assertArrayEquals(prefixes, x.values().scan(Long.MAX_VALUE, Math::min).toArray());
    x.sort();
    assertArrayEquals(LongStream.of(a).sorted().toArray(), x.toArray());
  }

  private static void checkFloats(Accelerator gpu, float[] whole, float[] any) {
    float[] prefixes = whole.clone();
    for (int i = 1; i < prefixes.length; i++) {
      prefixes[i] += prefixes[i - 1];
    }
    FloatValues values = gpu.copyOf(whole).values();
    assertArrayEquals(prefixes, values.scan(0, Float::sum).toArray());
    assertEquals(
        IntStream.range(0, whole.length).mapToDouble(i -> whole[i]).filter(v -> v < 3).max(),
        values.filter(v -> v < 3).max());
    FloatArray x = gpu.copyOf(any);
    x.sort();
    Arrays.sort(any);
    assertArrayEquals(any, x.toArray());
  }

  private static void checkDoubles(Accelerator gpu, long[] bits) {
    assertEquals(
        LongStream.of(bits).mapToDouble(b -> b % 1000).sum(),
        gpu.range(bits.length).mapToDouble(i -> bits[i] % 1000).sum());
    double[] any = LongStream.of(bits).mapToDouble(Double::longBitsToDouble).toArray();
    DoubleArray x = gpu.copyOf(any);
    assertEquals(DoubleStream.of(any).min(), x.values().min());
    assertArrayEquals(
        DoubleStream.of(any).filter(v -> v > 1).toArray(), x.values().filter(v -> v > 1).toArray());
    x.sort();
    assertArrayEquals(DoubleStream.of(any).sorted().toArray(), x.toArray());
  }
}
