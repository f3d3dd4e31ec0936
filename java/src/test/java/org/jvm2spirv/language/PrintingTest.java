package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.jvm2spirv.differential.Printed;
import org.jvm2spirv.differential.Twins;

/** A kernel prints what the JVM would. */
class PrintingTest {
  @TestFactory
  Stream<DynamicTest> lines() {
    return Cases.tests(new Twins<>(Lines::new));
  }

  @Test
  void keepsOneWorkItemsOrderAndWhatItPrintedBeforeItThrew() {
    int[] three = {7, 8, 9};
    Kernel kernel =
        new Kernel() {
          @Override
          public void run() {
            for (int i = 0; i < 5; i++) {
              System.out.print(three[i]);
              System.out.print(i % 2 == 0 ? ", " : "; ");
            }
          }
        };
    String text =
        Printed.by(
            () -> assertThrows(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(1)));
    assertEquals("7, 8; 9, ", text);
    kernel.dispose();
  }

  static final class Tagged {
    private final char tag;
    private final float twice;
    private final Object payload;

    Tagged(char tag, float value, Object payload) {
      this.tag = tag;
      twice = 2 * value;
      this.payload = payload;
    }

    @Override
    public String toString() {
      return tag + ":" + twice + "(" + payload + ")";
    }
  }

  static final class Lines extends Cases {
    final double[] reals = {0.1, -0.0, Double.NaN, 1e21, Double.NEGATIVE_INFINITY, 4.9e-324};
    final long[] wholes = {0, -1, 'A', 0x20ac, Integer.MIN_VALUE, Long.MAX_VALUE};

    Lines() {
      super(7, 6);
    }

    @Override
    public long compute(int number, int i) {
      switch (number) {
        case 0 -> eachType(wholes[i], reals[i]);
        case 1 -> formats(wholes[i], reals[i]);
        case 2 -> percentSigns(i);
        case 3 -> concatenations(wholes[i], reals[i]);
        case 4 -> many(i);
        case 5 -> newObjects(i, reals[i]);
        default -> log("through a method", i);
      }
      return 0;
    }

    private static void eachType(long whole, double real) {
      System.out.println(whole > 0);
      System.out.println((byte) whole);
      System.out.println((char) whole);
      System.out.println((short) whole);
      System.out.println((int) whole);
      System.out.println(whole);
      System.out.println((float) real);
      System.out.println(real);
      System.out.println();
    }

    private static void formats(long whole, double real) {
      System.out.printf("%d|%5d|%-8x|%,d%n", (byte) whole, (short) whole, (int) whole, whole);
      System.out.printf("%x|%c|%b|%s%n", (byte) whole, (char) whole, whole < 0, (float) real);
      System.out.printf("%.3f|%10.2e|%g|%a%n", real, real, (float) real, real);
      System.out.format("%2$s before %1$s, %3$s%n", whole, real, "text");
    }

    private static void percentSigns(int i) {
      System.out.println("100% %d %s %n \\n \"quoted\" \u00e9\u4e16\0\1\2");
      System.out.println("%d" + i + "%");
      System.out.printf("%d%% done%n", i);
    }

    private static void concatenations(long whole, double real) {
      System.out.println(1 + whole + " then " + 1 + whole + (char) whole + (float) real);
      System.out.println((whole > 0 ? "positive " : "not positive ") + real + null + true);
    }

    private static void newObjects(int i, double real) {
      Tagged inner = new Tagged((char) ('a' + i), (float) real, i % 2 == 0 ? null : "text");
      Tagged outer = new Tagged('z', -1, inner);
      System.out.println(outer);
      if (i == 4) {
        throw new IllegalStateException("unexpected " + inner);
      }
    }

    private static void many(int i) {
      for (int k = 0; k < 200; k++) {
        System.out.println(i + ":" + k);
      }
    }

    private static void log(String label, int value) {
      System.out.println(label + " = " + value);
    }
  }
}
