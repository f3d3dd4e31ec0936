package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.KernelRefusedException;

/** Ranges, grids, and what a lambda may capture. */
class LaunchTest {
  static final class Scaler {
    int factor = 3;
    boolean sawSeven;

    int scale(int x) {
      if (x == 7) {
        sawSeven = true;
      }
      return x * factor;
    }
  }

  @OnEachDevice
  void capturesArraysScalarsObjectsAndLambdas(Accelerator gpu) {
    for (int n : Samples.sizes()) {
      int[] a = Samples.ints(n);
      int[] out = new int[n];
      Scaler scaler = new Scaler();
      IntUnaryOperator scale = scaler::scale;
      gpu.range(n).forEach(i -> out[i] = a[i] + scale.applyAsInt(i) + n);
      assertArrayEquals(IntStream.range(0, n).map(i -> a[i] + 3 * i + n).toArray(), out);
      assertEquals(n > 7, scaler.sawSeven);
    }
  }

  @OnEachDevice
  void cellsComeRowFirst(Accelerator gpu) {
    int[] plane = new int[5 * 7];
    gpu.range(5, 7).forEach((row, column) -> plane[row * 7 + column] = row * 10 + column);
    assertArrayEquals(IntStream.range(0, 35).map(i -> i / 7 * 10 + i % 7).toArray(), plane);
    int[] box = new int[2 * 5 * 7];
    gpu.range(2, 5, 7).forEach((z, y, x) -> box[(z * 5 + y) * 7 + x] = z * 100 + y * 10 + x);
    assertArrayEquals(IntStream.range(0, 70).map(i -> i / 35 * 100 + plane[i % 35]).toArray(), box);
  }

  @OnEachDevice
  void anExceptionIsJavasAndNamesItsItem(Accelerator gpu) {
    int[] a = new int[9];
    Exception e =
        assertThrows(
            ArrayIndexOutOfBoundsException.class, () -> gpu.range(10).forEach(i -> a[i] = i));
    assertEquals("Index 9 out of bounds for length 9", e.getMessage());
    assertArrayEquals(new int[] {9}, FailedWorkItem.of(e));
  }

  @OnEachDevice
  void aGroupSharesItsLocalArrays(Accelerator gpu) {
    int[] out = new int[8 * 4];
    gpu.launch(
        Grid.of(7, 3).roundedUpToGroups(4, 2),
        item -> {
          int[] ids = item.localInts(8);
          int[] groups = item.localInts(8);
          int me = item.localId(1) * item.localSize() + item.localId();
          int cell = item.globalId(1) * item.globalSize() + item.globalId();
          ids[me] = cell;
          groups[me] = item.groupId(1) * item.groupCount() + item.groupId();
          item.barrier();
          out[cell] = 100 * groups[7 - me] + ids[7 - me];
        });
    for (int cell = 0; cell < out.length; cell++) {
      assertEquals(100 * (cell / 16 * 2 + cell % 8 / 4) + (cell ^ 11), out[cell]);
    }
  }

  @Test
  void aBadGridIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> Grid.of(-1));
    assertThrows(IllegalArgumentException.class, () -> Grid.of(10).groups(3));
    assertThrows(IllegalArgumentException.class, () -> Grid.of(10).roundedUpToGroups(0));
    assertThrows(IllegalArgumentException.class, () -> Grid.of(4, 4).groups(2));
    assertEquals("8 x 4 in groups of 4 x 2", Grid.of(7, 4).roundedUpToGroups(4, 2).toString());
  }

  @Test
  void aRefusedLambdaFallsBackOnlyIfItMay() {
    List<String> devices = new ArrayList<>();
    try (Accelerator gpu = Accelerator.best()) {
      gpu.onLaunch(profile -> devices.add(profile.device()));
      IntValues lengths = gpu.range(11).map(i -> String.valueOf(i).length());
      Exception e = assertThrows(KernelRefusedException.class, lengths::sum);
      assertTrue(e.getMessage().contains("LaunchTest.java"), e.getMessage());
      System.setProperty("jvm2spirv.fallback", "warn");
      try {
        assertEquals(12, lengths.sum());
      } finally {
        System.setProperty("jvm2spirv.fallback", "never");
      }
    }
    assertEquals(List.of("Java threads"), devices);
  }
}
