package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.differential.Twins;

/** New arrays whose size is fixed only for one launch. */
class NewArraysTest {
  @Test
  void followTheirSizeFromLaunchToLaunch() {
    try (Twins<Medians> twins = new Twins<>(Medians::new)) {
      int[][] radiusAndItems = {{1, 100}, {0, 7}, {40, 1000}, {-1, 5}, {2, 20_000}};
      for (int[] launch : radiusAndItems) {
        twins.check(Range.create(launch[1]), kernel -> kernel.load(launch[0], launch[1]));
      }
      assertEquals(4, twins.results());
      assertEquals(1, twins.exceptions());
    }
  }

  @Test
  void takeSizesThatNeedFloatsBitCountsOrBranches() {
    try (Twins<Sizes> twins = new Twins<>(Sizes::new)) {
      for (float sigma : new float[] {0.2f, 2.5f, 11, Float.NaN, -4}) {
        twins.check(Range.create(9), kernel -> kernel.sigma = sigma);
      }
      assertEquals(4, twins.results());
      assertEquals(1, twins.exceptions());
    }
  }

  @Test
  void takeSizesThatALoopHandsOnFromTheHostsObject() {
    try (Twins<Powers> twins = new Twins<>(Powers::new)) {
      for (int order : new int[] {1, 3, 5}) {
        twins.check(Range.create(9), kernel -> kernel.load(order));
      }
      assertEquals(3, twins.results());
    }
  }

  @Test
  void takeSizesFromWhichTheWorkItemCancels() {
    try (Twins<Windows> twins = new Twins<>(Windows::new)) {
      for (int width : new int[] {0, 3, 7}) {
        twins.check(Range.create(9), kernel -> kernel.width = width);
      }
      twins.check(Range.create(1), kernel -> kernel.width = -1);
      assertEquals(3, twins.results());
      assertEquals(1, twins.exceptions());
    }
  }

  static final class Windows extends Kernel {
    int width;
    final int[] samples = IntStream.range(0, 60).map(i -> i * 7 % 13).toArray();
    final double[][] rows = {{}, {1, 2, 3}, {4, 5, 6, 7, 8}};
    final int[] results = new int[9];

    @Override
    public void run() {
      int i = getGlobalId();
      int middle = samples[i];
      results[i] =
          Arrays.hashCode(Arrays.copyOfRange(samples, i * width, (getGlobalId() + 1) * width))
              + Arrays.hashCode(Arrays.copyOfRange(samples, i << 2, 4 * i + 4))
              + Arrays.hashCode(Arrays.copyOf(rows[i % 3], 3))
              + new int[(middle + width) - (middle - width) + 1].length;
    }
  }

  record Matrix(int rows, int columns, int[] cells) {
    Matrix times(Matrix other) {
      int[] product = new int[rows * other.columns];
      for (int i = 0; i < product.length; i++) {
        for (int k = 0; k < columns; k++) {
          product[i] +=
              cells[i / other.columns * columns + k]
                  * other.cells[k * other.columns + i % other.columns];
        }
      }
      return new Matrix(rows, other.columns, product);
    }
  }

  static final class Powers extends Kernel {
    Matrix base;
    final int[] results = new int[9];

    void load(int order) {
      base = new Matrix(order, order, new int[order * order]);
      Arrays.setAll(base.cells(), i -> i + 2);
    }

    @Override
    public void run() {
      Matrix power = base;
      for (int k = 0; k < getGlobalId(); k++) {
        power = power.times(base);
      }
      results[getGlobalId()] = Arrays.hashCode(power.cells());
    }
  }

  static final class Sizes extends Kernel {
    float sigma;
    int count = 40;
    final long[] results = new long[9];

    @Override
    public void run() {
      int padded = 3;
      if (sigma > 1) {
        padded = count / (int) sigma;
        if (padded > 10) {
          padded += Math.round(sigma * 1.5f);
        }
      }
      int[][] arrays = {
        new int[2 * (int) Math.ceil(3 * sigma) + 1],
        new int[(int) Math.sqrt(count) + (int) Math.round(Math.log(count) * Math.abs(sigma))],
        new int[Integer.highestOneBit(count - 1) << 1],
        new int[Long.bitCount(count) + Integer.numberOfTrailingZeros(count)],
        new int[padded],
        (sigma > 2 ? new int[16] : new int[count]).clone()
      };
      int i = getGlobalId();
      long hash = 0;
      for (int[] array : arrays) {
        Arrays.setAll(array, k -> k + i);
        hash = hash * 31 + Arrays.hashCode(array);
      }
      results[i] = hash;
    }
  }

  static final class Medians extends Kernel {
    int radius;
    int[] samples;
    double[] weights;
    double[] results;

    void load(int newRadius, int items) {
      radius = newRadius;
      samples = new int[items];
      Arrays.setAll(samples, i -> i * 7919 % 101);
      weights = new double[items % 6 + 1];
      Arrays.setAll(weights, i -> 1.0 / (i + 1));
      results = new double[items];
    }

    @Override
    public void run() {
      int i = getGlobalId();
      for (int round = 0; round < 2; round++) {
        int[] window = sortedWindow(i + round);
        double[] bins = new double[weights.length];
        long[][] table = new long[2][radius + 1];
        for (int value : window) {
          bins[value % bins.length] += weights[value % bins.length];
          table[value & 1][value % (radius + 1)]++;
        }
        results[i] += window[radius] + bins[i % bins.length] + table[round][radius];
      }
    }

    private int[] sortedWindow(int centre) {
      int[] window = new int[2 * radius + 1];
      for (int filled = 0; filled < window.length; filled++) {
        int value = samples[Math.floorMod(centre + filled - radius, getGlobalSize())];
        int at = filled;
        for (; at > 0 && window[at - 1] > value; at--) {
          window[at] = window[at - 1];
        }
        window[at] = value;
      }
      return window;
    }
  }
}
