package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.stream.IntStream;

class AtomicTest {
  private static final int N = 1000;
  private static final int SUM = N * (N - 1) / 2;

  @OnEachDevice
  void plainAndResidentArrays(Accelerator gpu) {
    int[] ints = {0, N, 0, -1, 0, 0, -1, -1};
    long[] longs = {0, 0};
    float[] floats = {0, 0f, 0};
    double[] doubles = {0, -0.0};
    IntArray residentInts = gpu.ints(3).slice(1, 3);
    LongArray residentLongs = gpu.longs(1);
    FloatArray residentFloats = gpu.floats(1);
    DoubleArray residentDoubles = gpu.doubles(1);
    int[] tickets = new int[N];
    int[] previous = new int[N];
    gpu.range(N)
        .forEach(
            i -> {
              tickets[i] = Atomic.add(ints, 0, 1);
              Atomic.min(ints, 1, i - 5);
              Atomic.max(ints, 2, i);
              Atomic.and(ints, 3, ~(1 << (i & 7)));
              Atomic.or(ints, 4, 1 << (i & 3));
              Atomic.xor(ints, 5, i + 1);
              previous[i] = Atomic.exchange(ints, 6, i);
              if (Atomic.compareAndExchange(ints, 7, -1, i) == -1) {
                Atomic.add(residentInts, 1, 1);
              }
              Atomic.add(longs, 0, (long) i << 32);
              Atomic.min(longs, 1, -((long) i << 32));
              Atomic.add(floats, 0, i);
              Atomic.min(floats, 1, -0f);
              Atomic.max(floats, 2, i == 77 ? Float.NaN : i);
              Atomic.add(doubles, 0, i * 0.5);
              Atomic.max(doubles, 1, 0.0);
              Atomic.max(residentLongs, 0, i);
              Atomic.add(residentFloats, 0, i);
              Atomic.min(residentDoubles, 0, -i);
            });
    assertArrayEquals(new int[] {N, -5, N - 1, ~0xff, 0xf, N}, Arrays.copyOf(ints, 6));
    assertArrayEquals(IntStream.range(0, N).toArray(), IntStream.of(tickets).sorted().toArray());
    assertEquals(SUM - 1, IntStream.of(previous).sum() + ints[6]);
    assertArrayEquals(new int[] {0, 1}, residentInts.toArray());
    assertArrayEquals(new long[] {(long) SUM << 32, -(N - 1L) << 32}, longs);
    assertArrayEquals(new float[] {SUM, -0f, Float.NaN}, floats);
    assertArrayEquals(new double[] {SUM * 0.5, 0.0}, doubles);
    assertEquals(N - 1, residentLongs.get(0));
    assertEquals(SUM, residentFloats.get(0));
    assertEquals(1 - N, residentDoubles.get(0));
  }

  @OnEachDevice
  void localArrays(Accelerator gpu) {
    double[] totals = new double[3];
    gpu.launch(
        Grid.of(60).groups(20),
        item -> {
          int[] ints = item.localInts(1);
          long[] longs = item.localLongs(1);
          float[] floats = item.localFloats(1);
          double[] doubles = item.localDoubles(1);
          if (item.localId() == 0) {
            doubles[0] = floats[0] = longs[0] = ints[0] = 0;
          }
          item.barrier();
          Atomic.add(ints, 0, 1);
          Atomic.max(longs, 0, item.globalId() * 100L);
          Atomic.add(floats, 0, 0.5f);
          Atomic.min(doubles, 0, -0.25);
          item.barrier();
          if (item.localId() == 0) {
            totals[item.groupId()] = ints[0] + longs[0] + floats[0] + doubles[0];
          }
        });
    assertArrayEquals(new double[] {1929.75, 3929.75, 5929.75}, totals);
  }
}
