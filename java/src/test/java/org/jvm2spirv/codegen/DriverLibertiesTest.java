package org.jvm2spirv.codegen;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.differential.Twins;

/** Code that a driver's own optimiser is apt to change the results of. */
class DriverLibertiesTest {
  private static final int MOST_ITEMS = 1003;

  @Test
  void loopsRoundInJavasOrder() {
    try (Twins<Series> twins = new Twins<>(Series::new)) {
      for (int items : new int[] {1, 7, MOST_ITEMS}) {
        twins.check(Range.create(items));
      }
      assertEquals(3, twins.results());
    }
  }

  @Test
  void zerosKeepTheirSigns() {
    try (Twins<Zeros> twins = new Twins<>(Zeros::new)) {
      twins.check(Range.create(twins.onJvm().in.length));
      assertEquals(1, twins.results());
    }
  }

  @Test
  void groupsWithMergedBarriersDoNotDisturbEachOther() {
    try (Twins<Relay> twins = new Twins<>(Relay::new)) {
      twins.check(Range.create(Relay.ITEMS, Relay.GROUP));
      assertEquals(1, twins.results());
    }
  }

  @Test
  void eachWorkItemKeepsItsNegationAcrossBarriers() {
    try (Twins<Negating> twins = new Twins<>(Negating::new)) {
      twins.check(Range.create(6, 3));
      assertEquals(1, twins.results());
    }
  }

  @Test
  void onlyTheBorderCounts() {
    try (Twins<Border> twins = new Twins<>(Border::new)) {
      twins.check(Range.create(twins.onJvm().counts.length));
      assertEquals(1, twins.results());
    }
  }

  static final class Border extends Kernel {
    int terms = 5;
    final int[] in = {3, -1, 4, 1, 5};
    final int[] counts = new int[77];
    final float[] sums = new float[77];

    @Override
    public void run() {
      int i = getGlobalId();
      int count = 0;
      float sum = 0;
      for (int k = 0; k != terms; k++) {
        if (i > 0 && i < getGlobalSize() - 1) {
          sum++;
        } else {
          count += in[k];
        }
      }
      sums[i] = sum;
      counts[i] = count;
    }
  }

  static final class Negating extends Kernel {
    final double[] in = {1, -2, 0, 4.5, -0.0, 6};
    final long[] out = new long[in.length];
    @Local final double[] tile = new double[3];

    @Override
    public void run() {
      double negated = -in[getGlobalId()];
      tile[getLocalId()] = in[getGlobalId()];
      localBarrier();
      out[getGlobalId()] = Double.doubleToRawLongBits(negated) + (long) tile[1];
    }
  }

  static final class Series extends Kernel {
    int terms = 301;
    final float[] in = new float[MOST_ITEMS * terms];
    final double[] out = new double[8 * MOST_ITEMS];
    final float[] totals = new float[MOST_ITEMS];

    Series() {
      Random random = new Random(1);
      for (int i = 0; i < in.length; i++) {
        in[i] = 0.5f + random.nextFloat();
      }
    }

    @Override
    public void run() {
      int i = getGlobalId();
      out[8 * i] = sum(i * terms, terms);
      out[8 * i + 1] = sum(i * terms, 16);
      out[8 * i + 2] = sum(0, terms);
      double product = 1;
      for (int k = 0; k < terms; k++) {
        product *= in[i * terms + k];
      }
      out[8 * i + 3] = product;
      float position = 0;
      for (int k = 0; k < terms; k++) {
        position -= in[i];
      }
      out[8 * i + 4] = position;
      for (int k = 0; k < terms; k++) {
        totals[i] += in[i * terms + k] * in[k];
      }
    }

    private float sum(int from, int count) {
      float sum = 0;
      for (int k = 0; k < count; k++) {
        sum += in[from + k];
      }
      return sum;
    }
  }

  static final class Zeros extends Kernel {
    final float[] in = {-0f, 0f, -0.5f, 0.5f, -1f, -3f, 3f, -7e8f, -1.5f};
    final float[] floats = new float[2 * in.length];
    final double[] doubles = new double[2 * in.length];

    @Override
    public void run() {
      int i = getGlobalId();
      double wide = in[i];
      floats[2 * i] = (int) in[i];
      floats[2 * i + 1] = in[i] % 1;
      doubles[2 * i] = (long) wide;
      doubles[2 * i + 1] = wide % 1;
    }
  }

  /** Too many barriers for a CPU to keep apart, with checks between them. */
  static final class Relay extends Kernel {
    static final int GROUP = 8;
    static final int ITEMS = 8 * GROUP;

    @Local final int[] tile = new int[GROUP];
    final int[] next = {3, 0, 7, 1, 6, 2, 4, 5};
    final int[] out = new int[ITEMS];

    @Override
    public void run() {
      out[getGlobalId()] = passFour(passFour(passFour(passFour(getGlobalId()))));
    }

    private int passFour(int value) {
      return pass(pass(pass(pass(value))));
    }

    private int pass(int value) {
      tile[getLocalId()] = value;
      localBarrier();
      int received = tile[next[getLocalId()]];
      localBarrier();
      return 31 * received + value;
    }
  }
}
