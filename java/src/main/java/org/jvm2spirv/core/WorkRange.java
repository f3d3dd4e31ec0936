package org.jvm2spirv.core;

/**
 * The work-items of a launch, in one to three dimensions. Dimension 0 varies fastest. A dimension
 * that is not in use has size 1. The group sizes are all 0 where the device may choose them.
 */
public record WorkRange(
    int dimensions, int sizeX, int sizeY, int sizeZ, int groupX, int groupY, int groupZ) {

  /** Refuses a negative size, and groups that do not divide the range. */
  public WorkRange {
    if (dimensions < 1 || dimensions > 3) {
      throw new IllegalArgumentException("a range has 1 to 3 dimensions, not " + dimensions);
    }
    boolean grouped = groupX != 0 || groupY != 0 || groupZ != 0;
    check(0, sizeX, groupX, grouped);
    check(1, sizeY, groupY, grouped);
    check(2, sizeZ, groupZ, grouped);
  }

  /** A range in one dimension, with no group size. */
  public static WorkRange of(int size) {
    return new WorkRange(1, size, 1, 1, 0, 0, 0);
  }

  /** A range in two dimensions, with no group size. */
  public static WorkRange of(int sizeX, int sizeY) {
    return new WorkRange(2, sizeX, sizeY, 1, 0, 0, 0);
  }

  /** A range in three dimensions, with no group size. */
  public static WorkRange of(int sizeX, int sizeY, int sizeZ) {
    return new WorkRange(3, sizeX, sizeY, sizeZ, 0, 0, 0);
  }

  /** This range in groups of the given size; pass 1 for a dimension that is not in use. */
  public WorkRange inGroups(int x, int y, int z) {
    check(0, sizeX, x, true);
    return new WorkRange(dimensions, sizeX, sizeY, sizeZ, x, y, z);
  }

  /** Whether the group size is given. */
  public boolean hasGroups() {
    return groupX != 0;
  }

  /** The number of work-items in one dimension. */
  public int size(int dimension) {
    return dimension == 0 ? sizeX : dimension == 1 ? sizeY : sizeZ;
  }

  /** The size of a group in one dimension, or 0. */
  public int group(int dimension) {
    return dimension == 0 ? groupX : dimension == 1 ? groupY : groupZ;
  }

  /** The number of work-items, or {@code Long.MAX_VALUE} if there are more. */
  public long items() {
    long plane = (long) sizeX * sizeY;
    return sizeZ != 0 && plane > Long.MAX_VALUE / sizeZ ? Long.MAX_VALUE : plane * sizeZ;
  }

  private static void check(int dimension, int size, int group, boolean grouped) {
    if (size < 0) {
      throw new IllegalArgumentException(
          "the range has the negative size " + size + " in dimension " + dimension);
    }
    if (grouped && (group <= 0 || size % group != 0)) {
      throw new IllegalArgumentException(
          "groups of " + group + " do not divide the range " + size + " in dimension " + dimension);
    }
  }
}
