package org.jvm2spirv.differential;

import java.lang.reflect.Array;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Seeded random primitives, many of them on the edges where arithmetic goes wrong. */
public final class Values {
  private static final long[] INTEGER_EDGES = {
    0,
    1,
    -1,
    2,
    7,
    8,
    31,
    32,
    33,
    63,
    64,
    65,
    127,
    128,
    -128,
    -129,
    255,
    256,
    32767,
    32768,
    -32768,
    65535,
    65536,
    46341,
    0x1000001,
    0x7fffffffL,
    0x80000000L,
    -0x7fffffffL,
    -0x80000000L,
    0xffffffffL,
    1L << 32,
    (1L << 53) + 1,
    0x1000001000000001L,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private static final double[] FLOATING_EDGES = {
    0,
    0.5,
    1,
    1.5,
    2,
    2.5,
    0.1,
    1.0 / 3,
    0.49999997f,
    0.49999999999999994,
    8388609,
    0x1p24,
    0x1p31,
    0x1p31 - 0.5,
    0x1p32,
    0x1p52 + 1,
    0x1p63,
    0x1p64,
    65504,
    65520,
    0x1p-24,
    0x1p-150,
    1e-40,
    1e-310,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final SplittableRandom random;

  /** Every integer edge; narrowing gives those of the smaller types. */
  public static long[] integerEdges() {
    return INTEGER_EDGES.clone();
  }

  /** Every floating-point edge, with both signs. */
  public static double[] floatingEdges() {
    return DoubleStream.of(FLOATING_EDGES).flatMap(edge -> DoubleStream.of(edge, -edge)).toArray();
  }

  public Values(long seed) {
    random = new SplittableRandom(seed);
  }

  /** A uniform number from 0 to {@code bound - 1}. */
  public int below(int bound) {
    return random.nextInt(bound);
  }

  public int nextInt() {
    return (int) nextLong();
  }

  public long nextLong() {
    return switch (below(4)) {
      case 0 -> INTEGER_EDGES[below(INTEGER_EDGES.length)];
      case 1 -> below(24) - 6;
      default -> random.nextLong() >> below(Long.SIZE);
    };
  }

  public float nextFloat() {
    return below(8) == 0 ? Float.intBitsToFloat(random.nextInt()) : (float) nextDouble();
  }

  public double nextDouble() {
    return switch (below(8)) {
      case 0, 1 -> FLOATING_EDGES[below(FLOATING_EDGES.length)] * (below(2) * 2 - 1);
      case 2 -> Double.longBitsToDouble(random.nextLong());
      case 3 -> (below(64) - 32) / 4.0;
      default -> Math.scalb(random.nextDouble() - 0.5, below(24) - 4);
    };
  }

  private Object next(Class<?> type) {
    return switch (type.getName()) {
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) nextLong();
      case "char" -> (char) nextLong();
      case "short" -> (short) nextLong();
      case "int" -> nextInt();
      case "long" -> nextLong();
      case "float" -> nextFloat();
      case "double" -> nextDouble();
      default -> throw new IllegalArgumentException(type + " is not primitive");
    };
  }

  /** Fills an array of any primitive type, and returns it. */
  public <A> A fill(A array) {
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, next(array.getClass().getComponentType()));
    }
    return array;
  }
}
