package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;

class SubGroupTest {
  /** Not a multiple of any sub-group's size. */
  private static final int GROUP = 70;

  @OnEachDevice
  void lanesExchangeValues(Accelerator gpu) {
    int n = 2 * GROUP;
    int[] maps = Samples.maps(n);
    int[] lanes = new int[n];
    int[] sizes = new int[n];
    int[] composed = new int[n];
    long[] votes = new long[n];
    double[] next = new double[n];
    gpu.launch(
        Grid.of(n).groups(GROUP),
        item -> {
          int i = item.globalId();
          SubGroup sub = item.subGroup();
          lanes[i] = sub.lane();
          sizes[i] = sub.size();
          votes[i] = sub.ballot(maps[i] < 0);
          next[i] = sub.shuffle(i / -3.0, sub.lane() + 1);
          composed[i] = sub.reduceInts(maps[i], Samples::compose);
        });
    for (int i = 0; i < n; i++) {
      int first = i - lanes[i];
      int end = first + sizes[i];
      assertEquals(first / GROUP, (end - 1) / GROUP);
      assertEquals(0, end == n ? 0 : lanes[end]);
      assertEquals((i + 1 < end ? i + 1 : i) / -3.0, next[i]);
      assertEquals(
          IntStream.range(first, end)
              .filter(j -> maps[j] < 0)
              .mapToLong(j -> 1L << (j - first))
              .sum(),
          votes[i]);
      assertEquals(
          IntStream.range(first, end).map(j -> maps[j]).reduce(Samples.UNCHANGED, Samples::compose),
          composed[i]);
    }
  }
}
