package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
class MemorySpacesTest {
  /** Reverses each group through local memory, and adds the group's sum. */
  static final class Locals extends Kernel {
    @Local final int[][] tile = new int[2][4];
    @Local final AtomicInteger[] sum = {new AtomicInteger()};
    final int[] spare_$local$ = new int[8];
    final int[] weights_$constant$ = {1000};
    final int[] out = new int[256];
    int divisorOfLast = 1;

    @Override
    public void run() {
      int me = getLocalId();
      if (me == 0) {
        atomicSet(sum[0], 0);
      }
      store(tile, spare_$local$, me, getGlobalId() / (getGlobalId() == 255 ? divisorOfLast : 1));
      localBarrier();
      count(sum, spare_$local$[7 - me]);
      localGlobalBarrier();
      out[getGlobalId()] =
          tile[(7 - me) / 4][(7 - me) % 4] + weights_$constant$[0] * atomicGet(sum[0]);
    }

    private static void store(@Local int[][] rows, int[] unmarked, int at, int value) {
      rows[at / 4][at % 4] = value;
      unmarked[at] = value;
    }

    private void count(@Local AtomicInteger[] counters, int value) {
      atomicAdd(counters[0], value);
    }
  }

  static final class Privates extends Kernel {
    @PrivateMemorySpace(4)
    int[] scratch = {9, 9};

    final int[] other_$private$2 = new int[2];
    final int[] out = new int[64];
    int counter = 5;
    float scale = 2;

    @Override
    public void run() {
      int i = getGlobalId();
      counter += i;
      scale *= 2;
      scratch[i % scratch.length] += counter;
      other_$private$2[i % 2] = (int) scale;
      globalBarrier();
      out[i] = scratch[i % 2] * other_$private$2[i % 2] + scratch.length;
    }
  }

  static final class Mapped extends Kernel {
    @NoCL final StringBuffer log = new StringBuffer();
    final int[] out = new int[4];

    @Override
    public void run() {
      trace();
      out[getGlobalId()] = distance(getGlobalId(), 2);
    }

    @NoCL
    void trace() {
      log.append('.');
    }

    @OpenCLMapping(mapTo = "abs_diff")
    int distance(int a, int b) {
      return 100 + Math.abs(a - b);
    }
  }

  static final class Mirror extends Kernel {
    @Local final int[] tile = new int[4];
    final IntUnaryOperator opposite = me -> tile[3 - me];
    final int[] out = new int[64];

    @Override
    public void run() {
      tile[getLocalId()] = getGlobalId();
      localBarrier();
      out[getGlobalId()] = opposite.applyAsInt(getLocalId());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLambdaThatTheKernelHoldsSeesTheGroupsLocalArray(Target target) {
    Mirror kernel = target.take(new Mirror());
    kernel.execute(Range.create(64, 4));
    assertArrayEquals(IntStream.range(0, 64).map(i -> i ^ 3).toArray(), kernel.out);
  }

  @ParameterizedTest
  @EnumSource
  void eachGroupHasItsOwnLocalArrays(Target target) {
    Locals kernel = target.take(new Locals());
    kernel.execute(Range.create(256, 8));
    assertArrayEquals(
        IntStream.range(0, 256).map(i -> (i ^ 7) + 1000 * (i / 8 * 64 + 28)).toArray(), kernel.out);
    assertArrayEquals(new int[2][4], kernel.tile);
    assertEquals(0, kernel.sum[0].get());
  }

  @ParameterizedTest
  @EnumSource
  void aFailureBeforeABarrierDoesNotHangItsGroup(Target target) {
    Locals kernel = target.take(new Locals());
    kernel.divisorOfLast = 0;
    target.failure(ArithmeticException.class, () -> kernel.execute(Range.create(256, 8)));
  }

  @ParameterizedTest
  @EnumSource
  void privateArraysAndOwnFieldsStayWithTheWorkItem(Target target) {
    Privates kernel = target.take(new Privates());
    kernel.execute(Range.create(64, 8));
    assertArrayEquals(IntStream.range(0, 64).map(i -> (5 + i) * 4 + 2).toArray(), kernel.out);
    assertArrayEquals(new int[] {9, 9}, kernel.scratch);
    assertEquals(5, kernel.counter);

    kernel.scratch = new int[5];
    String message = assertThrows(RuntimeException.class, () -> kernel.execute(8)).getMessage();
    assertTrue(message.contains("scratch"), message);
  }

  @ParameterizedTest
  @EnumSource
  void aStaticLocalArrayWorks(Target target) {
    int[] out = new int[512];
    Kernel kernel =
        new Kernel() {
          @Local static final int[] SHARED = new int[4];

          @Override
          public void run() {
            SHARED[getLocalId()] = getGlobalId();
            localBarrier();
            out[getGlobalId()] = SHARED[3 - getLocalId()];
          }
        };
    target.take(kernel).execute(Range.create(512, 4));
    assertArrayEquals(IntStream.range(0, 512).map(i -> i ^ 3).toArray(), out);
  }

  @Test
  void noClAndMappedMethodsRunOnlyInJava() {
    Mapped kernel = Target.OPENCL.take(new Mapped());
    kernel.execute(4);
    assertEquals("", kernel.log.toString());
    assertArrayEquals(new int[] {2, 1, 0, 1}, kernel.out);
    Target.THREAD_POOL.take(kernel).execute(4);
    assertEquals("....", kernel.log.toString());
    assertArrayEquals(new int[] {102, 101, 100, 101}, kernel.out);
  }
}
