package org.jvm2spirv;

import java.util.Random;
import java.util.stream.IntStream;

/** Seeded inputs. {@code -Dsamples.seed} and {@code -Dsamples.extra} give others, and more. */
public final class Samples {
  private static final long SEED = Long.getLong("samples.seed", 1);
  private static final int EXTRA_SIZES = Integer.getInteger("samples.extra", 1);

  private Samples() {}

  /** Empty, one, primes, one past a group, one past a tile, and random ones. */
  public static int[] sizes() {
    return IntStream.concat(
            IntStream.of(0, 1, 2, 13, 256, 257, 2817, 100_003),
            new Random(SEED).ints(EXTRA_SIZES, 0, 300_000))
        .toArray();
  }

  public static int[] ints(int size) {
    return new Random(SEED + size).ints(size).toArray();
  }

  public static long[] longs(int size) {
    return new Random(SEED + size).longs(size).toArray();
  }

  /** Small whole numbers, whose sums are exact in any order. */
  public static float[] wholeFloats(int size) {
    int[] bits = ints(size);
    float[] floats = new float[size];
    for (int i = 0; i < size; i++) {
      floats[i] = bits[i] % 16;
    }
    return floats;
  }

  /** Any bits, so NaNs of both signs too, with zeros and infinities mixed in. */
  public static float[] anyFloats(int size) {
    float[] special = {0f, -0f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY};
    int[] bits = ints(size);
    float[] floats = new float[size];
    for (int i = 0; i < size; i++) {
      floats[i] = i % 7 == 3 ? special[bits[i] & 3] : Float.intBitsToFloat(bits[i]);
    }
    return floats;
  }

  /** An associative operator that does not commute: it composes maps x -> a x + b modulo 2^16. */
  public static int compose(int first, int second) {
    int a = (first >>> 16) * (second >>> 16);
    int b = (second >>> 16) * first + second;
    return a << 16 | (b & 0xffff);
  }

  /** The identity of {@link #compose}. */
  public static final int UNCHANGED = 1 << 16;

  /** Operands of {@link #compose} with an odd a, so that each one affects the result. */
  public static int[] maps(int size) {
    return IntStream.of(ints(size)).map(bits -> bits | UNCHANGED).toArray();
  }
}
