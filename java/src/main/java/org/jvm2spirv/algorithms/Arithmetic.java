package org.jvm2spirv.algorithms;

import java.util.function.LongBinaryOperator;

/** The four types that can be summed and ordered, as operations on their words. */
public enum Arithmetic {
  INT(Width.NARROW, Integer.MIN_VALUE, Integer.MAX_VALUE) {
    @Override
    long add(long a, long b) {
      return (int) a + (int) b;
    }

    @Override
    long min(long a, long b) {
      return Math.min((int) a, (int) b);
    }

    @Override
    long max(long a, long b) {
      return Math.max((int) a, (int) b);
    }

    @Override
    public long key(long word) {
      return (int) word ^ Integer.MIN_VALUE;
    }
  },

  LONG(Width.WIDE, Long.MIN_VALUE, Long.MAX_VALUE) {
    @Override
    long add(long a, long b) {
      return a + b;
    }

    @Override
    long min(long a, long b) {
      return Math.min(a, b);
    }

    @Override
    long max(long a, long b) {
      return Math.max(a, b);
    }

    @Override
    public long key(long word) {
      return word ^ Long.MIN_VALUE;
    }
  },

  FLOAT(Width.NARROW, word(Float.NEGATIVE_INFINITY), word(Float.POSITIVE_INFINITY)) {
    @Override
    long add(long a, long b) {
      return word(asFloat(a) + asFloat(b));
    }

    @Override
    long min(long a, long b) {
      return word(Math.min(asFloat(a), asFloat(b)));
    }

    @Override
    long max(long a, long b) {
      return word(Math.max(asFloat(a), asFloat(b)));
    }

    @Override
    public long key(long word) {
      int bits = (int) word;
      boolean isNaN = (bits & Integer.MAX_VALUE) > 0x7f80_0000;
      return isNaN ? -1 : bits ^ (bits >> 31 | Integer.MIN_VALUE);
    }
  },

  DOUBLE(Width.WIDE, word(Double.NEGATIVE_INFINITY), word(Double.POSITIVE_INFINITY)) {
    @Override
    long add(long a, long b) {
      return word(asDouble(a) + asDouble(b));
    }

    @Override
    long min(long a, long b) {
      return word(Math.min(asDouble(a), asDouble(b)));
    }

    @Override
    long max(long a, long b) {
      return word(Math.max(asDouble(a), asDouble(b)));
    }

    @Override
    public long key(long word) {
      boolean isNaN = (word & Long.MAX_VALUE) > 0x7ff0_0000_0000_0000L;
      return isNaN ? -1 : word ^ (word >> 63 | Long.MIN_VALUE);
    }
  };

  private final Width width;
  private final long least;
  private final long greatest;

  Arithmetic(Width width, long least, long greatest) {
    this.width = width;
    this.least = least;
    this.greatest = greatest;
  }

  /** The word of a float. */
  public static long word(float value) {
    return Float.floatToRawIntBits(value);
  }

  /** The word of a double. */
  public static long word(double value) {
    return Double.doubleToRawLongBits(value);
  }

  /** The float in a word. */
  public static float asFloat(long word) {
    return Float.intBitsToFloat((int) word);
  }

  /** The double in a word. */
  public static double asDouble(long word) {
    return Double.longBitsToDouble(word);
  }

  /** How much of a word the type takes. */
  public Width width() {
    return width;
  }

  /** Addition. */
  public Fold sum() {
    return new Fold(width, 0, this::add, true);
  }

  /** {@code Math.min}. */
  public Fold minimum() {
    return new Fold(width, greatest, this::min, true);
  }

  /** {@code Math.max}. */
  public Fold maximum() {
    return new Fold(width, least, this::max, true);
  }

  /** An associative operator whose operands must stay in order. */
  public Fold ordered(long identity, LongBinaryOperator operator) {
    return new Fold(width, identity, operator, false);
  }

  /** Bits whose unsigned order is that of {@code Arrays.sort}: -0.0 before 0.0, and NaN last. */
  public abstract long key(long word);

  abstract long add(long a, long b);

  abstract long min(long a, long b);

  abstract long max(long a, long b);
}
