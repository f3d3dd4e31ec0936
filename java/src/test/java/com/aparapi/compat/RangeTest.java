package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RangeTest {
  /** Counts the visits of each work-item, and cannot tell its group. */
  static final class Visits extends Kernel {
    int[] counts = new int[16];

    @Override
    public void run() {
      counts[
          (getGlobalId(2) * getGlobalSize(1) + getGlobalId(1)) * getGlobalSize() + getGlobalId()]++;
    }
  }

  static final class Ids extends Kernel {
    int[] seen;

    @Override
    public void run() {
      int item =
          (getGlobalId(2) * getGlobalSize(1) + getGlobalId(1)) * getGlobalSize() + getGlobalId();
      for (int d = 0; d < 3; d++) {
        int at = (item * 3 + d) * 4;
        seen[at] = getLocalId(d);
        seen[at + 1] = getGroupId(d);
        seen[at + 2] = getLocalSize(d);
        seen[at + 3] = getNumGroups(d);
      }
    }
  }

  @Test
  void derivesItsGroupsAgainWhenTheyNoLongerDivideIt() {
    Range range = Range.create(8);
    range.setGlobalSize_0(13);
    Visits kernel = new Visits();
    kernel.execute(range);
    assertEquals(13, Arrays.stream(kernel.counts).sum());

    Range given = Range.create(8, 4);
    given.setGlobalSize_0(13);
    assertThrows(IllegalArgumentException.class, () -> kernel.execute(given));
  }

  @Test
  void derivesTheLargestAndThenTheSquarestGroup() {
    // Without a device the limit grows with the cores, so give it one.
    OpenCLDevice device = new OpenCLDevice(null, 101, Device.TYPE.GPU);
    device.setMaxWorkGroupSize(256);
    device.setMaxWorkItemSize(new int[] {256, 256, 4});
    assertEquals("global:1000 local:(derived)250", device.createRange(1000).toString());
    assertEquals("global:1009 local:(derived)1", device.createRange(1009).toString());
    assertEquals("global:0 local:(derived)1", device.createRange(0).toString());
    assertEquals(
        "2D(global:384x320 local:(derived)16x16)", device.createRange2D(384, 320).toString());
    assertEquals(
        "2D(global:100x30 local:(derived)25x10)", device.createRange2D(100, 30).toString());
    assertEquals("2D(global:60x60 local:(derived)12x20)", device.createRange2D(60, 60).toString());
    assertEquals(
        "3D(global:64x64x64 local:(derived)8x8x4)", device.createRange3D(64, 64, 64).toString());
    assertEquals("3D(global:8x8x8 local:2x2x2)", Range.create3D(8, 8, 8, 2, 2, 2).toString());
  }

  @Test
  void aDerivedGroupIsAlwaysValid() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      Range range = Range.create3D(random.nextInt(300), random.nextInt(300), random.nextInt(300));
      assertTrue(range.isValid(), range::toString);
      assertTrue(range.getWorkGroupSize() <= Range.MAX_GROUP_SIZE, range::toString);
    }
  }

  @Test
  void keepsOnlyAnOpenClDevice() {
    assertSame(Target.openCl(), Target.openCl().createRange(8).getDevice());
    assertNull(JavaDevice.THREAD_POOL.createRange(8).getDevice());
    assertEquals(1, JavaDevice.SEQUENTIAL.createRange(8).getLocalSize(0));
  }

  @ParameterizedTest
  @EnumSource
  void runsEachItemOnce(Target target) {
    Visits kernel = target.take(new Visits());
    for (Range range :
        new Range[] {
          Range.create(0),
          Range.create(7),
          Range.create(100_003),
          Range.create2D(0, 5),
          Range.create2D(101, 37),
          Range.create3D(7, 11, 13)
        }) {
      int items = range.getGlobalSize(0) * range.getGlobalSize(1) * range.getGlobalSize(2);
      kernel.counts = new int[items + 1];
      kernel.execute(range);
      int[] expected = new int[items + 1];
      Arrays.fill(expected, 0, items, 1);
      assertArrayEquals(expected, kernel.counts, range.toString());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aKernelSeesTheGroupsOfItsRange(Target target) {
    Ids kernel = target.take(new Ids());
    for (Range range : new Range[] {Range.create(1000), Range.create3D(6, 4, 10, 3, 2, 5)}) {
      int items = range.getGlobalSize(0) * range.getGlobalSize(1) * range.getGlobalSize(2);
      kernel.seen = new int[items * 12];
      kernel.execute(range);
      for (int item = 0; item < items; item++) {
        for (int d = 0, rest = item; d < 3; rest /= range.getGlobalSize(d++)) {
          int id = rest % range.getGlobalSize(d);
          int size = range.getLocalSize(d);
          int at = (item * 3 + d) * 4;
          assertArrayEquals(
              new int[] {id % size, id / size, size, range.getNumGroups(d)},
              Arrays.copyOfRange(kernel.seen, at, at + 4));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void refusesANegativeOrIndivisibleRange(Target target) {
    Visits kernel = target.take(new Visits());
    assertFalse(Range.create(10, 4).isValid());
    assertTrue(
        assertThrows(IllegalArgumentException.class, () -> kernel.execute(-4))
            .getMessage()
            .contains("-4"));
    assertThrows(IllegalArgumentException.class, () -> kernel.execute(Range.create(10, 4)));
    assertThrows(IllegalArgumentException.class, () -> kernel.execute(Range.create(10, 0)));
    assertThrows(IllegalArgumentException.class, () -> kernel.execute(Range.create2D(4, -4)));
    assertThrows(IllegalArgumentException.class, () -> kernel.execute(4, -1));
    assertArrayEquals(new int[16], kernel.counts);
  }
}
