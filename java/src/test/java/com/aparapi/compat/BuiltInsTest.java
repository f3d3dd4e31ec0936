package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.jvm2spirv.core.device.DeviceMath;

/** The math and atomic methods of {@link Kernel}. */
class BuiltInsTest {
  private static final double X = 0.375;
  private static final double Y = 2.75;
  private static final double PI = Math.PI;

  /** In the order of {@link Functions}. */
  private static final double[] EXPECTED = {
    Math.sin(X),
    Math.cos(X),
    Math.tan(X),
    Math.asin(X),
    Math.acos(X),
    Math.atan(X),
    Math.sinh(X),
    Math.cosh(X),
    Math.tanh(X),
    Math.exp(X),
    Math.expm1(X),
    Math.log(X),
    Math.log10(X),
    Math.log1p(X),
    Math.sqrt(X),
    Math.cbrt(X),
    Math.toRadians(X),
    Math.toDegrees(X),
    Math.atan2(X, Y),
    Math.pow(X, Y),
    Math.hypot(X, Y),
    Math.min(X, Y),
    Math.max(X, Y),
    0.125,
    X,
    2,
    1,
    3,
    3,
    X * Y + X,
    X * Y + Y,
    1,
    1 / Math.sqrt(X),
    Math.pow(2, X),
    Math.pow(10, X),
    Math.log(X) / Math.log(2),
    Math.sin(PI * X),
    Math.cos(PI * X),
    Math.tan(PI * X),
    Math.asin(X) / PI,
    Math.acos(X) / PI,
    Math.atan(X) / PI,
    Math.atan2(X, Y) / PI
  };

  static final class Functions extends Kernel {
    final float[] floats = new float[EXPECTED.length];
    final double[] doubles = new double[EXPECTED.length];
    final long[] integers = new long[10];
    double first = X;
    double second = Y;
    int negative = -6;

    @Override
    public void run() {
      fill(floats, (float) first, (float) second);
      fill(doubles, first, second);
      int n = negative;
      long wide = (long) n << 32;
      long[] values = {
        abs(n),
        min(n, 1),
        max(n, 1),
        popcount(n),
        clz(-n),
        abs(wide),
        min(wide, 1L),
        max(wide, 1L),
        popcount(wide),
        clz(-wide)
      };
      System.arraycopy(values, 0, integers, 0, values.length);
    }

    void fill(float[] out, float x, float y) {
      float[] values = {
        sin(x),
        cos(x),
        tan(x),
        asin(x),
        acos(x),
        atan(x),
        sinh(x),
        cosh(x),
        tanh(x),
        exp(x),
        expm1(x),
        log(x),
        log10(x),
        log1p(x),
        sqrt(x),
        cbrt(x),
        toRadians(x),
        toDegrees(x),
        atan2(x, y),
        pow(x, y),
        hypot(x, y),
        min(x, y),
        max(x, y),
        IEEEremainder(y, x),
        abs(-x),
        floor(y),
        ceil(x),
        rint(y),
        round(y),
        fma(x, y, x),
        mad(x, y, y),
        nextAfter(x, y) > x ? 1 : 0,
        rsqrt(x),
        exp2(x),
        exp10(x),
        log2(x),
        sinpi(x),
        cospi(x),
        tanpi(x),
        asinpi(x),
        acospi(x),
        atanpi(x),
        atan2pi(x, y)
      };
      System.arraycopy(values, 0, out, 0, values.length);
    }

    void fill(double[] out, double x, double y) {
      double[] values = {
        sin(x),
        cos(x),
        tan(x),
        asin(x),
        acos(x),
        atan(x),
        sinh(x),
        cosh(x),
        tanh(x),
        exp(x),
        expm1(x),
        log(x),
        log10(x),
        log1p(x),
        sqrt(x),
        cbrt(x),
        toRadians(x),
        toDegrees(x),
        atan2(x, y),
        pow(x, y),
        hypot(x, y),
        min(x, y),
        max(x, y),
        IEEEremainder(y, x),
        abs(-x),
        floor(y),
        ceil(x),
        rint(y),
        round(y),
        fma(x, y, x),
        mad(x, y, y),
        nextAfter(x, y) > x ? 1 : 0,
        rsqrt(x),
        exp2(x),
        exp10(x),
        log2(x),
        sinpi(x),
        cospi(x),
        tanpi(x),
        asinpi(x),
        acospi(x),
        atanpi(x),
        atan2pi(x, y)
      };
      System.arraycopy(values, 0, out, 0, values.length);
    }
  }

  static final class Counters extends Kernel {
    final AtomicInteger[] shared =
        Stream.generate(AtomicInteger::new).limit(9).toArray(AtomicInteger[]::new);
    final AtomicInteger alone = new AtomicInteger();
    final int[] sum = new int[1];
    final int[] old = new int[12];

    @Override
    public void run() {
      int i = getGlobalId();
      atomicAdd(sum, 0, i);
      atomicAdd(shared[0], i);
      atomicSub(shared[1], i);
      atomicInc(shared[2]);
      atomicDec(shared[3]);
      atomicMin(shared[4], -i);
      atomicMax(shared[5], i);
      atomicOr(shared[6], 1 << i % 8);
      atomicXor(shared[7], i + 1);
      shared[8].incrementAndGet();
      if (i == 0) {
        atomicSet(alone, 12);
        int[] values = {
          atomicAdd(alone, 3), atomicSub(alone, 1), atomicAnd(alone, 7), atomicOr(alone, 8),
              atomicXor(alone, 1), atomicMin(alone, 4),
          atomicMax(alone, 5), atomicInc(alone), atomicDec(alone), atomicCmpXchg(alone, 0, 1),
              atomicCmpXchg(alone, 5, 2), atomicXchg(alone, 3)
        };
        System.arraycopy(values, 0, old, 0, values.length);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENCL", "THREAD_POOL"})
  void eachMathMethodComputesItsFunction(Target target) {
    Functions kernel = target.take(new Functions());
    kernel.execute(1);
    for (int i = 0; i < EXPECTED.length; i++) {
      assertEquals(EXPECTED[i], kernel.floats[i], 16 * Math.ulp((float) EXPECTED[i]), "float " + i);
      assertEquals(EXPECTED[i], kernel.doubles[i], 16 * Math.ulp(EXPECTED[i]), "double " + i);
    }
    assertArrayEquals(
        new long[] {6, -6, 1, 30, 29, 6L << 32, -6L << 32, 1, 30, 29}, kernel.integers);
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENCL", "THREAD_POOL"})
  void atomicsLoseNothingAndGiveTheOldValue(Target target) {
    Counters kernel = target.take(new Counters());
    kernel.execute(4096);
    int total = 4096 * 4095 / 2;
    assertEquals(total, kernel.sum[0]);
    assertArrayEquals(
        new int[] {total, -total, 4096, -4096, -4095, 4095, 255, 4096, 4096},
        Arrays.stream(kernel.shared).mapToInt(AtomicInteger::get).toArray());
    assertArrayEquals(new int[] {12, 15, 14, 6, 14, 15, 4, 5, 6, 5, 5, 2}, kernel.old);
    assertEquals(3, kernel.alone.get());
  }

  @Test
  void theHostsFunctionsAreExactWhereTheDevicesAre() {
    assertEquals(0.0, DeviceMath.sinpi(1e15));
    assertEquals(-0.0, DeviceMath.sinpi(-3.0));
    assertEquals(-1.0, DeviceMath.sinpi(1.5));
    assertEquals(0.0, DeviceMath.cospi(2.5));
    assertEquals(-1.0, DeviceMath.cospi(-7.0));
    assertEquals(Double.POSITIVE_INFINITY, DeviceMath.tanpi(0.5));
    for (int power = -1074; power <= 1023; power++) {
      assertEquals(power, DeviceMath.log2(Math.scalb(1.0, power)));
    }
    for (float angle : new float[] {-0f, 1, 45, 90, 180, -1e30f, Float.NEGATIVE_INFINITY}) {
      assertEquals((float) Math.toRadians(angle), DeviceMath.toRadians(angle));
      assertEquals((float) Math.toDegrees(angle), DeviceMath.toDegrees(angle));
    }
  }
}
