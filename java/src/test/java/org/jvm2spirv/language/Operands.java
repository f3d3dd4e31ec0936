package org.jvm2spirv.language;

import org.jvm2spirv.differential.Values;

/**
 * Cases on up to three operands of each type. The first two run through every pair of edges, and
 * then all are random.
 */
public abstract class Operands extends Cases {
  private static final int EDGES = Values.floatingEdges().length;
  private static final int ITEMS = EDGES * EDGES + 1024;

  public final long[][] longs = new long[3][ITEMS];
  public final double[][] doubles = new double[3][ITEMS];
  public final float[][] floats = new float[3][ITEMS];

  protected Operands(int count) {
    super(count, ITEMS);
    Values values = new Values(1);
    for (int operand = 0; operand < 3; operand++) {
      values.fill(longs[operand]);
      values.fill(doubles[operand]);
      values.fill(floats[operand]);
    }
    long[] integers = Values.integerEdges();
    double[] reals = Values.floatingEdges();
    for (int item = 0; item < EDGES * EDGES; item++) {
      for (int operand = 0; operand < 2; operand++) {
        int edge = operand == 0 ? item % EDGES : item / EDGES;
        longs[operand][item] = edge < integers.length ? integers[edge] : longs[operand][item];
        doubles[operand][item] = reals[edge];
        floats[operand][item] = (float) reals[edge];
      }
    }
  }

  /** Replaces a NaN, for a method that would show its bits. */
  public static double ordered(double value) {
    return Double.isNaN(value) ? 1 : value;
  }
}
