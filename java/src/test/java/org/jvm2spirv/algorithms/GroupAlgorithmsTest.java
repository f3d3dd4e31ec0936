package org.jvm2spirv.algorithms;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.Grid;
import org.jvm2spirv.GroupKernel;
import org.jvm2spirv.Samples;
import org.jvm2spirv.core.Memory;

/** The kernels that a GPU gets, on whatever device there is. */
class GroupAlgorithmsTest implements Machine {
  private final Accelerator gpu = Accelerator.best();

  record Span(long first, long last, long count) {}

  /** So few that a group walks several tiles. */
  @Override
  public int computeUnits() {
    return 1;
  }

  @Override
  public boolean prefersGroups() {
    return true;
  }

  @Override
  public void launch(Grid grid, GroupKernel kernel) {
    gpu.launch(grid, kernel);
  }

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void sum() {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n);
      assertEquals(IntStream.of(a).sum(), Reduction.of(this, words(a), Arithmetic.INT.sum()));
    }
    long many = (1 << 24) + 2817;
    assertEquals(
        many * (many - 1) / 2, Reduction.of(this, Sequence.indices(many), Arithmetic.LONG.sum()));
  }

  @Test
  void orderedReduceAndScan() {
    Fold compose =
        Arithmetic.INT.ordered(Samples.UNCHANGED, (a, b) -> Samples.compose((int) a, (int) b));
    for (int n : Samples.sizes()) {
      int[] a = Samples.maps(n);
      Words words = words(a);
      assertEquals(
          IntStream.of(a).reduce(Samples.UNCHANGED, Samples::compose),
          Reduction.of(this, words, compose));
      new Scan(this, words, compose).writeTo(words);
      Arrays.parallelPrefix(a, Samples::compose);
      assertArrayEquals(IntStream.of(a).asLongStream().toArray(), contents(words));
    }
  }

  @Test
  void histogram() {
    for (int n : Samples.sizes()) {
      int[] a = IntStream.of(Samples.ints(n)).map(x -> Math.floorMod(x, 300)).toArray();
      long[] expected = new long[300];
      IntStream.of(a).forEach(x -> expected[x]++);
      assertArrayEquals(expected, Histogram.of(this, words(a), 300));
    }
    assertThrows(
        IndexOutOfBoundsException.class, () -> Histogram.of(this, words(new int[] {0, -1}), 300));
  }

  @Test
  @Tag("all")
  void compaction() {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n);
      Compaction compaction = new Compaction(this, words(a).filter(word -> word % 3 == 0));
      Words target = words(new int[(int) compaction.count()]);
      compaction.writeTo(target);
      assertArrayEquals(
          IntStream.of(a).filter(x -> x % 3 == 0).asLongStream().toArray(), contents(target));
    }
  }

  @Test
  void sortInts() {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n);
      Words words = words(a);
      RadixSort.sort(this, words, Arithmetic.INT::key);
      assertArrayEquals(IntStream.of(a).sorted().asLongStream().toArray(), contents(words));
    }
  }

  @Test
  @Tag("all")
  void sortLongs() {
    for (int n : Samples.sizes()) {
      long[] a = Samples.longs(n);
      Words words = words(Width.WIDE, a, n);
      RadixSort.sort(this, words, Arithmetic.LONG::key);
      assertArrayEquals(LongStream.of(a).sorted().toArray(), contents(words));
    }
  }

  @Test
  @Tag("all")
  void structs() {
    StructReduction<Span> join =
        new StructReduction<>(
            new Span(0, 0, 0),
            (a, b) ->
                a.count == 0 ? b : b.count == 0 ? a : new Span(a.first, b.last, a.count + b.count));
    for (int n : Samples.sizes()) {
      assertEquals(
          n == 0 ? new Span(0, 0, 0) : new Span(0, n - 1, n),
          join.of(this, Sequence.indices(n), i -> new Span(i, i, 1)));
    }
  }

  private static Words words(int[] values) {
    return words(Width.NARROW, values, values.length);
  }

  private static Words words(Width width, Object array, int length) {
    Memory memory = Memory.allocate((long) length * width.bytes());
    memory.copyFrom(0, array, 0, length);
    return new Words(width, memory, 0, length);
  }

  private static long[] contents(Words words) {
    return LongStream.range(0, words.length()).map(words::at).toArray();
  }
}
