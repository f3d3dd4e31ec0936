package com.aparapi;

/** The work-items of an execution, and their division into groups. */
public class Range {
  private final int[] global = {1, 1, 1};
  private final int[] local = {1, 1, 1};

  public int getGlobalSize(int dimension) { return global[dimension]; }
  public int getLocalSize(int dimension) { return local[dimension]; }
  public int getNumGroups(int dimension) { return global[dimension] / local[dimension]; }
}
