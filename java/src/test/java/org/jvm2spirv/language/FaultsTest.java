package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.differential.Twins;

/** The exceptions that the JVM itself throws: their classes, messages and stack traces. */
class FaultsTest {
  @TestFactory
  Stream<DynamicTest> indices() {
    return Cases.tests(new Twins<>(Indices::new));
  }

  @TestFactory
  Stream<DynamicTest> nullsAndCasts() {
    return Cases.tests(new Twins<>(NullsAndCasts::new));
  }

  @Test
  void namesTheWorkItemAndWorksAfterwards() {
    int[] divisors = {1, 2, 3, 4, 0, 6};
    int[] quotients = new int[6];
    Kernel kernel =
        new Kernel() {
          @Override
          public void run() {
            int i = getGlobalId(1) * 3 + getGlobalId(0);
            quotients[i] = 60 / divisors[i];
          }
        };
    Range range = Range.create2D(3, 2);
    ArithmeticException thrown =
        assertThrows(ArithmeticException.class, () -> kernel.execute(range));
    assertEquals("/ by zero", thrown.getMessage());
    assertEquals("run", thrown.getStackTrace()[0].getMethodName());
    assertEquals("FaultsTest.java", thrown.getStackTrace()[0].getFileName());
    assertArrayEquals(new int[] {1, 1}, FailedWorkItem.of(thrown));

    divisors[4] = 5;
    kernel.execute(range);
    assertArrayEquals(new int[] {60, 30, 20, 15, 12, 10}, quotients);
    kernel.dispose();
  }

  static final class Indices extends Cases {
    final int[] four = {1, 2, 3, 4};
    final int[] far = {0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 30, 3, 2, 1};
    final int[] own = new int[8];
    final boolean[] empty = {};
    final double[][] ragged = {{1}, {}, {2, 3}};
    @Constant final short[] constant = {5, 6, 7};
    int minusTwo = -2;

    Indices() {
      super(20, 8);
    }

    @Override
    protected void reset() {
      Arrays.fill(own, 0);
    }

    @Override
    public long compute(int number, int i) {
      return switch (number) {
        case 0 -> four[i];
        case 1 -> four[far[i]];
        case 2 -> own[far[i] < 0 || far[i] > 8 ? far[i] : i] = 7;
        case 3 -> i > 5 && empty[0] ? 1 : 0;
        case 4 -> constant[i - 1];
        case 5 -> new long[] {i, 2, 3}[i];
        case 6 -> bits(ragged[i % 4][i / 4]);
        case 7 -> i == 3 ? new int[minusTwo].length : 0;
        case 8 -> i == 3 ? new int[2][minusTwo].length : 0;
        case 9 -> outer(i);
        case 10 -> through(x -> four[x], i);
        case 11 -> copy(i - 1, 0, 2);
        case 12 -> copy(0, i - 1, 2);
        case 13 -> copy(0, 0, i - 1);
        case 14 -> copy(far[i], 0, far[7 - i]);
        case 15 -> fill(i - 1, 3);
        case 16 -> fill(1, i);
        case 17 -> Objects.checkIndex(far[i], 3);
        case 18 -> rightSideFirst(i);
        default -> 100L % (i - 2) + 100 / (i - 5);
      };
    }

    private int outer(int i) {
      return 1 + middle(four, i);
    }

    private static int middle(int[] array, int i) {
      int first = innermost(array, i - 1);
      return first + innermost(array, i + 1);
    }

    private static int innermost(int[] array, int i) {
      return array[i];
    }

    private static int through(IntUnaryOperator operator, int i) {
      return operator.applyAsInt(i);
    }

    private int copy(int from, int to, int length) {
      int[] target = new int[3];
      System.arraycopy(four, from, target, to, length);
      return target[0] + 10 * target[1] + 100 * target[2];
    }

    private static int fill(int from, int to) {
      int[] target = new int[4];
      Arrays.fill(target, from, to, 1);
      return target[0] + 10 * target[1] + 100 * target[3];
    }

    /** A plain store checks its index after the value is computed, a compound one before. */
    private int rightSideFirst(int i) {
      int[] target = new int[2];
      if (i < 4) {
        target[i] = 1 / (i - 2);
      } else {
        target[i - 4] += 1 / (i - 6);
      }
      return target[0] + target[1];
    }
  }

  static class Animal {
    Animal friend;
    int[] scores;
    long weight = 3;

    int legs(int scale, float[] unused) {
      return 4 * scale;
    }

    Animal friend() {
      return friend;
    }
  }

  static final class Bird extends Animal {}

  static final class NullsAndCasts extends Cases {
    static final float[] NO_FLOATS = null;

    final Animal[] animals = {new Animal(), null, new Bird(), new Animal()};
    final Animal[] birds = new Bird[4];
    final char[][] rows = {{'a'}, null, {'b'}, null};
    byte[] missing;
    Animal nobody;

    NullsAndCasts() {
      super(17, 4);
      animals[0].friend = animals[2];
      animals[0].scores = new int[] {9};
    }

    @Override
    protected void reset() {
      Arrays.fill(birds, null);
    }

    @Override
    public long compute(int number, int i) {
      Animal animal = animals[i];
      Object boxed = i == 0 ? (Object) 1 : i == 1 ? (Object) 2L : i == 2 ? null : animal;
      return switch (number) {
        case 0 -> i == 1 ? missing[0] : 0;
        case 1 -> i == 1 ? missing[0] = 1 : 0;
        case 2 -> i == 1 ? missing.length : 0;
        case 3 -> i == 1 ? bits(NO_FLOATS[i]) : 0;
        case 4 -> i == 1 ? nobody.weight : 0;
        case 5 -> rows[i][0];
        case 6 -> animal.weight;
        case 7 -> animals[i].friend.weight;
        case 8 -> animal.friend().legs(2, null);
        case 9 -> animal.scores[0];
        case 10 -> (i < 2 ? animal : nobody).legs(1, null);
        case 11 -> ((Bird) animal) == null ? 1 : 2;
        case 12 -> (Integer) boxed;
        case 13 -> ((Number) boxed).longValue();
        case 14 -> (birds[i] = animal) == null ? 1 : 2;
        case 15 -> Objects.requireNonNull(animal, "an animal").weight;
        default -> throwNull(i);
      };
    }

    private static int throwNull(int i) {
      RuntimeException none = null;
      if (i == 2) {
        throw none;
      }
      return i;
    }
  }
}
