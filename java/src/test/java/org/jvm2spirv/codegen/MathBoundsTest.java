package org.jvm2spirv.codegen;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.Accelerator;

/** Compares each library function with the JVM's, on special values and on random ones. */
class MathBoundsTest {
  private static final int RANDOM_PAIRS = Integer.getInteger("math.samples", 3000);

  /** The JVM's own doubles are this far from the true value, at most. */
  private static final int ORACLE_ULPS = 2;

  private static final double[] SPECIAL =
      DoubleStream.of(0, 0.25, 0.5, 1, 1.5, 2, 3, 10, 89, 710, Math.PI, 0x1p53, 1e22)
          .mapMulti((x, out) -> DoubleStream.of(x, -x).forEach(out))
          .toArray();

  private static final double[] EXTREME = {
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    -Double.MIN_NORMAL,
    Double.MAX_VALUE,
    -Float.MIN_VALUE,
    Float.MIN_NORMAL,
    -Float.MAX_VALUE
  };

  @AutoClose private final Accelerator device = Accelerator.best();
  private final MathFunction[] functions = MathFunction.values();
  private final double[] pairs = makePairs();
  private final int count = pairs.length / 2;

  private static double[] makePairs() {
    DoubleStream.Builder pairs = DoubleStream.builder();
    double[] fixed =
        DoubleStream.concat(DoubleStream.of(SPECIAL), DoubleStream.of(EXTREME)).toArray();
    for (double x : fixed) {
      for (double y : fixed) {
        pairs.add(x).add(y);
      }
    }
    SplittableRandom random = new SplittableRandom(1);
    int[] exponents = {0, 7, 127, 1023};
    for (int i = 0; i < 2 * RANDOM_PAIRS; i++) {
      int limit = exponents[i / 2 % exponents.length];
      pairs.add(Math.scalb(random.nextDouble(-1, 1), random.nextInt(-limit, limit + 1)));
    }
    return pairs.build().toArray();
  }

  @Test
  void doublesAreWithinTheirBounds() {
    double[] results = new double[functions.length * count];
    device
        .range(functions.length, count)
        .forEach(
            (f, i) -> results[f * count + i] = functions[f].apply(pairs[2 * i], pairs[2 * i + 1]));
    assertWithinBounds(k -> results[k], x -> x, Math::ulp, ORACLE_ULPS);
  }

  @Test
  void floatsAreWithinTheirBounds() {
    float[] results = new float[functions.length * count];
    device
        .range(functions.length, count)
        .forEach(
            (f, i) ->
                results[f * count + i] =
                    functions[f].apply((float) pairs[2 * i], (float) pairs[2 * i + 1]));
    assertWithinBounds(k -> results[k], x -> (float) x, x -> Math.ulp((float) x), 0);
  }

  @Test
  void wholePowersAndTheirLogarithmsAreExact() {
    int bases = 25;
    int exponents = 23;
    double[] powers = new double[bases * exponents];
    double[] logarithms = new double[exponents];
    double[] tens = DoubleStream.iterate(1, x -> x * 10).limit(exponents).toArray();
    device
        .range(bases, exponents)
        .forEach(
            (base, exponent) -> {
              double power = Math.pow(base - 12, exponent);
              powers[base * exponents + exponent] = Math.abs(power) < 0x1p48 ? power : 0;
              if (base == 0) {
                logarithms[exponent] = Math.log10(tens[exponent]);
              }
            });
    for (int i = 0; i < powers.length; i++) {
      double power = Math.pow(i / exponents - 12, i % exponents);
      assertEquals(Math.abs(power) < 0x1p48 ? power : 0, powers[i]);
    }
    assertArrayEquals(DoubleStream.iterate(0, n -> n + 1).limit(exponents).toArray(), logarithms);
  }

  private void assertWithinBounds(
      IntToDoubleFunction results, DoubleUnaryOperator round, DoubleUnaryOperator ulp, int slack) {
    Map<MathFunction, String> misses = new EnumMap<>(MathFunction.class);
    for (MathFunction function : functions) {
      int bound = function.ulps == 0 ? 0 : function.ulps + slack;
      for (int i = 0; i < count; i++) {
        double x = round.applyAsDouble(pairs[2 * i]);
        double y = round.applyAsDouble(pairs[2 * i + 1]);
        double expected = round.applyAsDouble(function.apply(x, y));
        double actual = results.applyAsDouble(function.ordinal() * count + i);
        // NaN, an infinity and the sign of a zero must be the same.
        boolean isClose =
            Double.isFinite(expected)
                && expected != actual
                && Math.abs(actual - expected) <= bound * ulp.applyAsDouble(expected);
        if (Double.compare(expected, actual) != 0 && !isClose) {
          misses.putIfAbsent(function, "(%s, %s) is %s, not %s".formatted(x, y, actual, expected));
        }
      }
    }
    assertEquals(Map.of(), misses);
  }
}
