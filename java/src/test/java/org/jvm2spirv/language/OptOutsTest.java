package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.FastMath;
import org.jvm2spirv.core.Setting;

/** Opting out of checks and of exact floating point. */
class OptOutsTest {
  /** Its square is 1 + 2^-11 + 2^-24, whose last term only a fused multiply-add keeps. */
  private static final float FACTOR = 1 + 0x1p-12f;

  private static final float ROUNDED = 0x1p-11f;
  private static final float FUSED = 0x1p-11f + 0x1p-24f;

  @AfterEach
  void restoreSettings() {
    System.clearProperty(Setting.CHECKS.property());
    System.clearProperty(Setting.FAST_MATH.property());
  }

  @Test
  void withoutChecksDivisionNeitherThrowsNorKillsTheJvm() {
    Dividing kernel = new Dividing();
    System.setProperty(Setting.CHECKS.property(), "off");
    kernel.execute(3);
    assertEquals(3, kernel.quotients[0]);
    assertEquals(Integer.MIN_VALUE, kernel.quotients[1]);

    System.clearProperty(Setting.CHECKS.property());
    assertThrows(ArithmeticException.class, () -> kernel.execute(3));
    kernel.dispose();
  }

  @Test
  void withoutChecksThrowStillThrows() {
    Dividing kernel = new Dividing();
    kernel.refused = 1;
    System.setProperty(Setting.CHECKS.property(), "off");
    Exception thrown = assertThrows(IllegalStateException.class, () -> kernel.execute(2));
    assertEquals("refused 1", thrown.getMessage());
    kernel.dispose();
  }

  @Test
  void onlyFastMathFuses() {
    MultiplyAdd kernel = new MultiplyAdd();
    kernel.execute(1);
    assertArrayEquals(new float[] {ROUNDED, FUSED}, kernel.results);

    System.setProperty(Setting.FAST_MATH.property(), "true");
    kernel.execute(1);
    assertArrayEquals(new float[] {FUSED, FUSED}, kernel.results);
    kernel.dispose();
  }

  static final class Dividing extends Kernel {
    final int[] dividends = {7, Integer.MIN_VALUE, 1};
    final int[] divisors = {2, -1, 0};
    final int[] quotients = new int[3];
    int refused = -1;

    @Override
    public void run() {
      int i = getGlobalId();
      if (i == refused) {
        throw new IllegalStateException("refused " + i);
      }
      quotients[i] = dividends[i] / divisors[i];
    }
  }

  static final class MultiplyAdd extends Kernel {
    final float[] operands = {FACTOR, FACTOR, -1};
    final float[] results = new float[2];

    @Override
    public void run() {
      results[0] = operands[0] * operands[0] + operands[2];
      results[1] = relaxed(operands[1], operands[2]);
    }

    @FastMath
    private static float relaxed(float factor, float addend) {
      return factor * factor + addend;
    }
  }
}
