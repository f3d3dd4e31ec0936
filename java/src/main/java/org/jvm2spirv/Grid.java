package org.jvm2spirv;

import java.util.StringJoiner;
import org.jvm2spirv.core.WorkRange;

/**
 * The work-items of {@link Accelerator#launch}, and how they form groups. Dimension 0 varies
 * fastest, so neighbours in it should touch neighbouring elements.
 */
public final class Grid {
  private final WorkRange range;

  private Grid(WorkRange range) {
    this.range = range;
  }

  /** A grid in one dimension. */
  public static Grid of(int size) {
    return new Grid(WorkRange.of(size));
  }

  /** A grid in two dimensions. */
  public static Grid of(int sizeX, int sizeY) {
    return new Grid(WorkRange.of(sizeX, sizeY));
  }

  /** A grid in three dimensions. */
  public static Grid of(int sizeX, int sizeY, int sizeZ) {
    return new Grid(WorkRange.of(sizeX, sizeY, sizeZ));
  }

  /**
   * This grid in groups of the given size. Without one, the device chooses.
   *
   * @param sizes one for each dimension
   * @throws IllegalArgumentException unless each divides the grid's size; see {@link
   *     #roundedUpToGroups}
   */
  public Grid groups(int... sizes) {
    int[] group = inThreeDimensions(sizes);
    return new Grid(range.inGroups(group[0], group[1], group[2]));
  }

  /**
   * The smallest grid that covers this one in whole groups of the given size. The kernel must test
   * its ids, but may not return before a barrier.
   *
   * @param sizes one for each dimension
   */
  public Grid roundedUpToGroups(int... sizes) {
    int[] group = inThreeDimensions(sizes);
    int[] size = new int[3];
    for (int d = 0; d < 3; d++) {
      size[d] = Math.addExact(range.size(d), Math.floorMod(-range.size(d), group[d]));
    }
    return new Grid(
        new WorkRange(range.dimensions(), size[0], size[1], size[2], group[0], group[1], group[2]));
  }

  @Override
  public String toString() {
    StringJoiner size = new StringJoiner(" x ");
    StringJoiner group = new StringJoiner(" x ", " in groups of ", "");
    for (int d = 0; d < range.dimensions(); d++) {
      size.add(Integer.toString(range.size(d)));
      group.add(Integer.toString(range.group(d)));
    }
    return range.hasGroups() ? size.toString() + group : size.toString();
  }

  WorkRange range() {
    return range;
  }

  private int[] inThreeDimensions(int[] sizes) {
    if (sizes.length != range.dimensions()) {
      throw new IllegalArgumentException(
          "the grid "
              + this
              + " needs "
              + range.dimensions()
              + " group sizes, not "
              + sizes.length);
    }
    int[] group = {1, 1, 1};
    for (int d = 0; d < sizes.length; d++) {
      if (sizes[d] <= 0) {
        throw new IllegalArgumentException("a group size must be positive, not " + sizes[d]);
      }
      group[d] = sizes[d];
    }
    return group;
  }
}
