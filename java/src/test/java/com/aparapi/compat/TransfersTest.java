package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import com.aparapi.ProfileInfo;
import com.aparapi.device.Device;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Explicit mode, on a device that is made to copy so that a stale array shows. */
class TransfersTest {
  static final class Accumulate extends Kernel {
    final int[] step = {1, 2};
    final int[] total = new int[2];

    @Override
    public void run() {
      total[getGlobalId()] += step[getGlobalId()];
    }
  }

  private final Accumulate kernel = new Accumulate();

  @BeforeEach
  void copyArrays() {
    assertTrue(Target.openCl().isSharedMemory());
    Target.openCl().setSharedMemory(false);
  }

  @AfterEach
  void shareArrays() {
    Target.openCl().setSharedMemory(true);
  }

  @Test
  void onlyPutAndGetMoveArraysAfterTheFirstRun() {
    kernel.setExplicit(true);
    kernel.execute(2);
    assertArrayEquals(new int[2], kernel.total);
    kernel.step[0] = 100;
    kernel.execute(2).get(kernel.total);
    assertArrayEquals(new int[] {2, 4}, kernel.total);

    // A put takes effect at the next execute, with what the array holds then.
    kernel.put(kernel.step);
    kernel.step[1] = 200;
    kernel.execute(2).get(kernel.total);
    assertArrayEquals(new int[] {102, 204}, kernel.total);
  }

  @Test
  void putAndGetDoNothingOutsideExplicitMode() {
    kernel.put(kernel.step).get(kernel.total).put((int[]) null).execute(2);
    kernel.total[0] = 50;
    kernel.get(kernel.total);
    assertArrayEquals(new int[] {50, 2}, kernel.total);
    assertNull(kernel.getProfileInfo());
  }

  @Test
  void aCpuThatSharesMemoryForgivesAMissingGet() {
    Target.openCl().setSharedMemory(true);
    kernel.setExplicit(true);
    kernel.execute(2);
    boolean shares = Target.openCl().getType() == Device.TYPE.CPU;
    assertArrayEquals(shares ? new int[] {1, 2} : new int[2], kernel.total);
  }

  @Test
  void dataOnTheDeviceFollowsTheKernelToJavaAndBack() {
    kernel.setExplicit(true);
    kernel.execute(2);
    Target.THREAD_POOL.take(kernel).execute(2);
    assertNull(kernel.getProfileInfo());
    Target.OPENCL.take(kernel).execute(2).get(kernel.total);
    assertArrayEquals(new int[] {3, 6}, kernel.total);
  }

  @Test
  void disposeForgetsExplicitMode() {
    kernel.setExplicit(true);
    kernel.execute(2).get(kernel.total);
    List<ProfileInfo> steps = kernel.getProfileInfo();
    ProfileInfo last = steps.get(steps.size() - 1);
    assertEquals("exec()", last.getLabel());
    assertTrue(last.getEnd() > last.getStart());
    kernel.dispose();
    kernel.dispose();
    assertFalse(kernel.isExplicit());
    kernel.execute(2);
    assertArrayEquals(new int[] {2, 4}, kernel.total);
  }

  @Test
  void aViewerGetsWholeStepsWhileAnotherThreadExecutesInALoop() throws Exception {
    kernel.setExplicit(true);
    kernel.execute(2);
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<?> loop =
        new FutureTask<>(
            () -> {
              while (!done.get()) {
                kernel.execute(2);
              }
            },
            null);
    new Thread(loop).start();
    try {
      while (kernel.total[0] < 200 && !loop.isDone()) {
        kernel.get(kernel.total);
        assertEquals(2 * kernel.total[0], kernel.total[1]);
      }
    } finally {
      done.set(true);
      loop.get();
    }
  }

  @Test
  void nestedArraysArePutAndGot() {
    long[][][] cube = {{{1, 2}}, {{3, 4}}};
    Kernel nested =
        new Kernel() {
          @Override
          public void run() {
            cube[getGlobalId()][0][1] *= 10;
          }
        };
    nested.setExplicit(true);
    nested.put(cube).execute(2).execute(2).get(cube);
    assertArrayEquals(new long[][][] {{{1, 200}}, {{3, 400}}}, cube);
  }
}
