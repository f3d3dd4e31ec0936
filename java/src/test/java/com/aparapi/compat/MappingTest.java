package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The bodies here are wrong on purpose, so that only the built-in gives the expected value. */
class MappingTest {
  private static final int MAX = Integer.MAX_VALUE;
  private static final int MIN = Integer.MIN_VALUE;

  static final class Integers extends Kernel {
    final long[] out = new long[11];
    int most = MAX;
    int three = 3;

    @Override
    public void run() {
      out[0] = addSat(most, three);
      out[1] = subSat(-most, three);
      out[2] = hadd(most, most - three);
      out[3] = rhadd(-three, 0);
      out[4] = mad24(three, -three, 1);
      out[5] = mulHi(most, -4 * three);
      out[6] = rotate(most, three);
      out[7] = clamp(most, -three, three);
      out[8] = absDiff((long) -most, most);
      out[9] = ctz(8 * three);
      out[10] = madSat(most, -three, 1);
    }

    @OpenCLMapping(mapTo = "add_sat")
    int addSat(int a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "sub_sat")
    int subSat(int a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "mad_sat")
    int madSat(int a, int b, int c) {
      return 0;
    }

    @OpenCLMapping(mapTo = "hadd")
    int hadd(int a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "rhadd")
    int rhadd(int a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "mad24")
    int mad24(int a, int b, int c) {
      return 0;
    }

    @OpenCLMapping(mapTo = "mul_hi")
    int mulHi(int a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "rotate")
    int rotate(int a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "clamp")
    int clamp(int a, int b, int c) {
      return 0;
    }

    @OpenCLMapping(mapTo = "abs_diff")
    long absDiff(long a, long b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "ctz")
    int ctz(int a) {
      return 0;
    }
  }

  static final class Floats extends Kernel {
    final double[] out = new double[12];
    float four = 4;

    @Override
    public void run() {
      out[0] = clamp(four, 0, 1);
      out[1] = clamp(Float.NaN * four, 2, 3);
      out[2] = mix(four, 8, 0.25f);
      out[3] = step(four, 4);
      out[4] = smoothstep(0, four, 1);
      out[5] = sign(-four);
      out[6] = recip(four);
      out[7] = copysign(four, -1);
      out[8] = root(four);
      out[9] = ldexp(four, (int) -four);
      out[10] = round(degrees(four));
      out[11] = round(powr(four, 1.5f));
    }

    @OpenCLMapping(mapTo = "ldexp")
    float ldexp(float a, int b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "degrees")
    float degrees(float a) {
      return 0;
    }

    @OpenCLMapping(mapTo = "half_powr")
    float powr(float a, float b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "clamp")
    float clamp(float a, float b, float c) {
      return 0;
    }

    @OpenCLMapping(mapTo = "mix")
    float mix(float a, float b, float c) {
      return 0;
    }

    @OpenCLMapping(mapTo = "step")
    double step(double a, double b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "smoothstep")
    float smoothstep(float a, float b, float c) {
      return 0;
    }

    @OpenCLMapping(mapTo = "sign")
    float sign(float a) {
      return 0;
    }

    @OpenCLMapping(mapTo = "native_recip")
    float recip(float a) {
      return 0;
    }

    @OpenCLMapping(mapTo = "copysign")
    float copysign(float a, float b) {
      return 0;
    }

    @OpenCLMapping(mapTo = "native_sqrt")
    float root(float a) {
      return 0;
    }
  }

  @Test
  void integerBuiltIns() {
    Integers kernel = new Integers();
    kernel.execute(1);
    assertArrayEquals(
        new long[] {MAX, MIN, MAX - 2, -1, -8, -6, ~4, 3, 2L * MAX, 3, MIN}, kernel.out);
  }

  @Test
  void floatingPointBuiltIns() {
    Floats kernel = new Floats();
    kernel.execute(1);
    assertArrayEquals(
        new double[] {1, 2, 5, 1, 0.15625, -1, 0.25, -4, 2, 0.25, 229, 8}, kernel.out);
  }

  @Test
  void anUnknownBuiltInIsNamed() {
    int[] out = new int[1];
    Kernel kernel =
        new Kernel() {
          @Override
          public void run() {
            out[0] = lane();
          }

          @OpenCLMapping(mapTo = "vendor_lane")
          int lane() {
            return 0;
          }
        };
    String message = assertThrows(RuntimeException.class, () -> kernel.execute(1)).getMessage();
    assertTrue(message.contains("vendor_lane"), message);
  }
}
