package org.jvm2spirv.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.jvm2spirv.core.PlainKernel.agree;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.device.Intrinsics;

class NestedArraysTest {
  static final class Rows extends PlainKernel {
    int[][] from = new int[6][5];
    int[][] to = new int[6][5];
    int[] weights = {1, 2, 3};

    private static int total(int[] row) {
      int sum = 0;
      for (int value : row) {
        sum += value;
      }
      return sum;
    }

    @Override
    void item(int i) {
      int[] row = to[i];
      int base = from[i] == null ? -1 : total(from[i]) + from[i].length;
      for (int j = 0; row != null && j < row.length; j++) {
        row[j] += base + i * j + weights[j % 3];
      }
    }

    void swap() {
      int[][] other = from;
      from = to;
      to = other;
    }
  }

  @Test
  void denseThenRaggedWithNullEmptyAndSharedRows() {
    agree(
        6,
        Rows::new,
        Rows::swap,
        k -> k.to[2] = new int[5],
        k -> k.from[1] = k.from[0],
        k -> k.to = new int[][] {null, {}, {1}, new int[70_000], {2, 3}, null},
        k -> k.weights = k.from[3],
        k -> k.to[1] = k.from[1] = new int[] {4, 5});
  }

  static final class Deep extends PlainKernel {
    final boolean[][][][] flags = new boolean[4][2][3][2];
    final char[][] letters = {{'a'}, {}, {'b', 0xffff}, {'c'}};
    final double[][][] wide = new double[4][0][3];

    @Override
    void item(int i) {
      flags[i][i % 2][i % 3][1] ^= wide[i].length == 0;
      for (int j = 0; j < letters[i].length; j++) {
        letters[i][j] += (char) flags[i][0].length;
      }
    }
  }

  @Test
  void anyDepthAndType() {
    agree(4, Deep::new, k -> k.flags[3][0] = new boolean[][] {{true, true, true}});
  }

  static final class Rotate extends PlainKernel {
    final long[][] rows = new long[8][2];

    @Override
    void item(int i) {
      long[] even = rows[2 * i];
      rows[2 * i] = rows[2 * i + 1];
      rows[2 * i + 1] = even;
      even[0] += i + 1;
    }
  }

  @Test
  void rowsChangePlaces() {
    agree(4, Rotate::new, k -> {});
  }

  record Complex(double re, double im) {}

  static final class Grid extends PlainKernel {
    final Complex[][] cells = new Complex[5][];

    Grid() {
      for (int i = 0; i < cells.length; i++) {
        cells[i] = new Complex[i];
        Arrays.setAll(cells[i], j -> new Complex(j, 1));
      }
    }

    @Override
    void item(int i) {
      for (int j = 0; j < cells[i].length; j++) {
        Complex z = cells[i][j];
        cells[i][j] = new Complex(z.re() * z.re() - z.im() * z.im(), 2 * z.re() * z.im());
      }
    }
  }

  @Test
  void nestedArraysOfObjects() {
    agree(5, Grid::new, k -> {});
  }

  @Test
  void anIndexIsCheckedAgainstItsOwnRow() {
    PlainKernel kernel =
        new PlainKernel() {
          final int[][] rows = new int[3][2];

          @Override
          void item(int i) {
            rows[0][i] = 1;
          }
        };
    assertEquals(
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> kernel.runOnJvm(3)).getMessage(),
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> kernel.launch(new Launcher(), 3))
            .getMessage());
  }

  static final class Shared extends PlainKernel {
    @Kernel.Local int[][] triangle = {new int[1], new int[2], new int[3], new int[4]};
    @Kernel.Local final AtomicInteger[] count = {new AtomicInteger()};
    final int[] out = new int[8];

    @Override
    void item(int i) {
      int me = Intrinsics.localId(0);
      Arrays.fill(triangle[me], i);
      if (me == 0) {
        count[0].set(0);
      }
      Intrinsics.barrier(Intrinsics.LOCAL_FENCE);
      count[0].addAndGet(triangle[me].length);
      Intrinsics.barrier(Intrinsics.LOCAL_FENCE);
      int[] opposite = triangle[3 - me];
      out[i] = 100 * count[0].get() + opposite[opposite.length - 1];
    }
  }

  @Test
  void localArraysRaggedDenseAndAtomic() {
    Shared kernel = new Shared();
    Launch launch = Launch.of(Devices.best(), WorkRange.of(8).inGroups(4, 1, 1));
    new Launcher().run(kernel, launch);
    assertArrayEquals(new int[] {1003, 1002, 1001, 1000, 1007, 1006, 1005, 1004}, kernel.out);
    kernel.triangle = new int[4][3];
    new Launcher().run(kernel, launch);
    assertArrayEquals(new int[] {1203, 1202, 1201, 1200, 1207, 1206, 1205, 1204}, kernel.out);
  }

  @Test
  void explicitModeHoldsANestedArrayOnceItIsPut() {
    for (boolean ragged : new boolean[] {false, true}) {
      Rows actual = new Rows();
      Rows expected = new Rows();
      if (ragged) {
        actual.to[0] = new int[9];
        expected.to[0] = new int[9];
      }
      Launch copying = new Launch(Devices.best(), "run", WorkRange.of(6), 1, false);
      Launcher launcher = new Launcher();
      launcher.setExplicit(true);
      launcher.put(actual.to);
      for (int round = 0; round < 3; round++) {
        actual.from[1][1] = round;
        expected.from[1][1] = round;
        launcher.run(actual, copying);
        expected.runOnJvm(6);
      }
      assertEquals(0, actual.to[5][4]);
      launcher.get(actual.to);
      SameGraph.check("after get", expected, actual);

      launcher.run(actual, copying);
      expected.runOnJvm(6);
      actual.to[3] = new int[5];
      expected.to[3] = new int[5];
      launcher.run(actual, copying);
      expected.runOnJvm(6);
      launcher.get(actual.to);
      SameGraph.check("after a row is replaced", expected, actual);
    }
  }

  static final class Huge extends PlainKernel {
    final byte[][] rows = new byte[2200][1 << 20];

    @Override
    void item(int i) {
      rows[i][rows[i].length - 1] += (byte) (i + rows[i][0]);
    }
  }

  @Test
  @Tag("soak")
  void moreThanTwoGigabytes() {
    Huge kernel = new Huge();
    Launcher launcher = new Launcher();
    for (int round = 1; round <= 2; round++) {
      kernel.launch(launcher, kernel.rows.length);
      for (int i = round - 1; i < kernel.rows.length; i++) {
        assertEquals((byte) (round * i), kernel.rows[i][(1 << 20) - 1]);
      }
      kernel.rows[0] = new byte[3];
    }
    launcher.dispose();
  }
}
