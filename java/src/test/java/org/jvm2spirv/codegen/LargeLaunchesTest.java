package org.jvm2spirv.codegen;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Launches that are large enough for the coarse entry on any device, with sizes that are whole
 * tiles and sizes that are not, give the JVM's results.
 */
class LargeLaunchesTest {
  private static final int UNTOUCHED = -7;

  private static int[] noise(int length, int bound) {
    return new Random(length).ints(length, 0, bound).toArray();
  }

  /** Its work-items do not depend on each other, so a loop on the JVM is the oracle. */
  abstract static class Image extends Kernel {
    int width;
    int height;
    int[] in;
    int[] other;
    int[] out;

    abstract void pixel(int x, int y);

    Range range() {
      return Range.create2D(width, height);
    }

    @Override
    public void run() {
      pixel(getGlobalId(0), getGlobalId(1));
    }
  }

  static class Product extends Image {
    int depth = 36;

    @Override
    void pixel(int x, int y) {
      int sum = 0;
      for (int k = 0; k < depth; k++) {
        sum += in[y * depth + k] * other[k * width + x];
      }
      out[y * width + x] = sum;
    }
  }

  static final class FlatProduct extends Product {
    @Override
    Range range() {
      return Range.create(width * height);
    }

    @Override
    public void run() {
      pixel(getGlobalId() % width, getGlobalId() / width);
    }
  }

  static final class Interior extends Image {
    @Override
    void pixel(int x, int y) {
      int i = y * width + x;
      if (x > 0 && x < width - 1 && y > 0 && y < height - 1) {
        out[i] = in[i - 1] + 2 * in[i + 1] + 3 * in[i - width] + 5 * in[i + width];
      }
    }
  }

  static final class Clamped extends Image {
    @Override
    void pixel(int x, int y) {
      int row = y * width;
      out[row + x] = in[row + Math.max(x - 2, 0)] - in[row + Math.min(x + 3, width - 1)];
    }
  }

  static final class Collatz extends Image {
    @Override
    void pixel(int x, int y) {
      int steps = 0;
      for (int value = in[y * width + x]; value > 1 && steps < 20; steps++) {
        value = value % 2 == 0 ? value / 2 : 3 * value + 1;
      }
      if (steps != 20) {
        out[y * width + x] = steps;
      }
    }
  }

  static final class Spaced extends Image {
    @Override
    void pixel(int x, int y) {
      int i = y * width + x;
      int value = in[width * height - 1 - i] * 7 + other[3 * x] - other[3 * x + 2];
      switch (value & 3) {
        case 0 -> value += in[other[i]];
        case 1 -> value *= value;
        default -> value = ~value;
      }
      for (int k = 0; k < height / 64; k++) {
        value = value * 31 + k;
      }
      out[i] = value;
    }
  }

  static final class TiledProduct extends Product {
    @Local final int[] left = new int[16 * 16];
    @Local final int[] right = new int[16 * 16];

    @Override
    public void run() {
      int x = getLocalId(0);
      int y = getLocalId(1);
      int sum = 0;
      for (int start = 0; start < depth; start += 16) {
        left[y * 16 + x] = in[getGlobalId(1) * depth + start + x];
        right[y * 16 + x] = other[(start + y) * width + getGlobalId(0)];
        localBarrier();
        for (int k = 0; k < 16; k++) {
          sum += left[y * 16 + k] * right[k * 16 + x];
        }
        localBarrier();
      }
      out[getGlobalId(1) * width + getGlobalId(0)] = sum;
    }
  }

  static List<Named<Image>> images() {
    return List.of(
        Named.of("product", new Product()),
        Named.of("flat product", new FlatProduct()),
        Named.of("interior", new Interior()),
        Named.of("clamped", new Clamped()),
        Named.of("spaced", new Spaced()),
        Named.of("collatz", new Collatz()));
  }

  /** Sets the image up, and gives what the JVM makes of it. */
  private static int[] expect(Image image, int width, int height) {
    image.width = width;
    image.height = height;
    image.in = noise(width * height, 1000);
    image.other = noise(width * height + 1, 1000);
    image.out = new int[width * height + 9];
    Arrays.fill(image.out, UNTOUCHED);
    for (int i = 0; i < width * height; i++) {
      image.pixel(i % width, i / width);
    }
    int[] expected = image.out.clone();
    Arrays.fill(image.out, UNTOUCHED);
    return expected;
  }

  @ParameterizedTest
  @MethodSource("images")
  void tilesMayBeCut(Image image) {
    for (int[] size : new int[][] {{512, 512}, {580, 520}, {516, 515}, {513, 517}}) {
      int[] expected = expect(image, size[0], size[1]);
      image.execute(image.range());
      assertArrayEquals(expected, image.out, Arrays.toString(size));
    }
  }

  @Test
  void aLaneThatFailsIsNamed() {
    Spaced image = new Spaced();
    expect(image, 512, 512);
    Arrays.fill(image.in, 0);
    Arrays.fill(image.other, 0);
    image.other[300 * 512 + 21] = -4;
    var thrown =
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> image.execute(image.range()));
    assertEquals("Index -4 out of bounds for length 262144", thrown.getMessage());
    assertEquals("thrown by work-item (21, 300)", thrown.getSuppressed()[0].getMessage());
    assertEquals(UNTOUCHED, image.out[300 * 512 + 21]);
  }

  @Test
  void lanesShareLocalMemory() {
    TiledProduct product = new TiledProduct();
    product.depth = 48;
    int[] expected = expect(product, 528, 512);
    product.execute(Range.create2D(528, 512, 16, 16));
    assertArrayEquals(expected, product.out);
  }

  /** Each group's running sums, to which each work-item adds what it sees of its range. */
  static final class Scan extends Kernel {
    final int[] in = noise(3 << 17, 1000);
    final int[] out = new int[in.length];
    @Local final int[] sums = new int[1024];

    @Override
    public void run() {
      int me = getLocalId();
      sums[me] = in[getGlobalId()];
      for (int reach = 1; reach < getLocalSize(); reach *= 2) {
        localBarrier();
        int earlier = me >= reach ? sums[me - reach] : 0;
        localBarrier();
        sums[me] += earlier;
      }
      out[getGlobalId()] = sums[me] + 3 * getGroupId() + 5 * getNumGroups() + 7 * getLocalSize();
    }
  }

  @Test
  void theGroupIsTheOneAskedFor() {
    Scan scan = new Scan();
    for (int group : new int[] {1024, 256, 48, 6}) {
      int[] expected = new int[scan.in.length];
      int sum = 0;
      for (int i = 0; i < expected.length; i++) {
        sum = (i % group == 0 ? 0 : sum) + scan.in[i];
        expected[i] = sum + 3 * (i / group) + 5 * (expected.length / group) + 7 * group;
      }
      scan.execute(Range.create(expected.length, group));
      assertArrayEquals(expected, scan.out, "groups of " + group);
    }
  }

  static final class Sparse extends Kernel {
    final int[] starts = IntStream.rangeClosed(0, 500).map(row -> row * row / 50).toArray();
    final int[] columns = noise(starts[500], 300);
    final int[] out = new int[500];
    int[] x = noise(300, 1000);

    int row(int row) {
      int sum = 0;
      int end = starts[row + 1];
      for (int i = starts[row]; i < end; i++) {
        sum = sum * 3 + x[columns[i]];
      }
      return sum;
    }

    @Override
    public void run() {
      out[getGlobalId()] = row(getGlobalId());
    }
  }

  private static String failure(Kernel kernel, int items) {
    return assertThrows(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(items))
        .getMessage();
  }

  @Test
  void aDeferredCheckReportsTheFirstBadIndex() {
    Sparse sparse = new Sparse();
    sparse.execute(500);
    assertArrayEquals(IntStream.range(0, 500).map(sparse::row).toArray(), sparse.out);

    sparse.columns[sparse.starts[400] + 2] = Integer.MAX_VALUE;
    sparse.columns[sparse.starts[400] + 5] = -1;
    assertEquals("Index 2147483647 out of bounds for length 300", failure(sparse, 500));

    Arrays.fill(sparse.columns, 0);
    sparse.starts[500]++;
    assertEquals("Index 5000 out of bounds for length 5000", failure(sparse, 500));

    sparse.starts[500]--;
    sparse.x = new int[0];
    assertEquals("Index 0 out of bounds for length 0", failure(sparse, 500));
  }

  static final class Counts extends Kernel {
    final int[] values = noise((1 << 21) + 77, 5000);
    final int[] bins = new int[5000];
    final AtomicInteger greatest = new AtomicInteger(Integer.MIN_VALUE);

    @Override
    public void run() {
      int i = getGlobalId();
      atomicAdd(bins, values[i], i % 3 - 2);
      atomicMax(greatest, i - values.length);
    }
  }

  @Test
  void combinedUpdatesAllArrive() {
    Counts counts = new Counts();
    int items = counts.values.length;
    int[] expected = new int[counts.bins.length];
    for (int i = 0; i < items; i++) {
      expected[counts.values[i]] += i % 3 - 2;
    }
    counts.execute(items);
    assertArrayEquals(expected, counts.bins);
    assertEquals(-1, counts.greatest.get());

    counts.values[123_456] = 5000;
    assertEquals("Index 5000 out of bounds for length 5000", failure(counts, items));
  }
}
