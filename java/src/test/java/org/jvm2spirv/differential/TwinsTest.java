package org.jvm2spirv.differential;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvm2spirv.core.device.Intrinsics;

/** The comparison notices each way in which a device can differ. */
class TwinsTest {
  private static final Range ONE = Range.create(1);

  @ParameterizedTest
  @CsvSource({
    "1, RESULT",
    "2, RESULT",
    "3, RESULT",
    "4, OUTPUT",
    "5, EXCEPTION",
    "6, EXCEPTION",
    "7, MESSAGE",
    "8, TRACE"
  })
  void notices(int difference, Mismatch.Kind kind) {
    try (Twins<TwoFaced> twins = new Twins<>(TwoFaced::new)) {
      Mismatch mismatch =
          assertThrows(Mismatch.class, () -> twins.check(ONE, k -> k.difference = difference));
      assertEquals(kind, mismatch.kind(), mismatch.getMessage());
    }
  }

  @Test
  void allowsAnyNan() {
    try (Twins<TwoFaced> twins = new Twins<>(TwoFaced::new)) {
      assertEquals(Map.of(), twins.check(ONE));
    }
  }

  record Point(int x) {}

  static final class TwoFaced extends Kernel {
    static int flag;

    final float[] reals = new float[1];
    final Point[] points = {new Point(1), new Point(1), null};
    int difference;

    @Override
    public void run() {
      int side = Intrinsics.onDevice() ? 1 : 0;
      switch (difference) {
        case 0 -> reals[0] = Float.intBitsToFloat(0x7fc00000 + side);
        case 1 -> reals[0] = side == 0 ? 0f : -0f;
        case 2 -> points[2] = points[side];
        case 3 -> flag = side;
        case 4 -> System.out.println(side);
        case 5 -> reals[side] = 0;
        case 6 -> reals[1 - side] = 0;
        case 7 -> reals[1 + side] = 0;
        default -> failOnDifferentLines(side);
      }
    }

    private void failOnDifferentLines(int side) {
      if (side == 0) {
        reals[1] = 1;
      }
      reals[1] = 2;
    }
  }
}
