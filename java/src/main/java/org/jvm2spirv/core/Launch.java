package org.jvm2spirv.core;

/**
 * What to run, and where.
 *
 * @param method the name of an instance method of the kernel that has no parameters
 * @param passes how many times to run the range, between one upload and one download
 * @param inPlace whether a device may work in the heap arrays themselves; false makes it copy
 * @param groupsAreHint whether the range's groups bind only a kernel that can observe them
 */
public record Launch(
    ComputeDevice device,
    String method,
    WorkRange range,
    int passes,
    boolean inPlace,
    boolean groupsAreHint) {

  /** Refuses a negative number of passes. */
  public Launch {
    if (passes < 0) {
      throw new IllegalArgumentException("the number of passes is negative: " + passes);
    }
  }

  /** A launch that keeps the range's groups, if it has any. */
  public Launch(ComputeDevice device, String method, WorkRange range, int passes, boolean inPlace) {
    this(device, method, range, passes, inPlace, false);
  }

  /** One pass of {@code run()}. */
  public static Launch of(ComputeDevice device, WorkRange range) {
    return new Launch(device, "run", range, 1, true);
  }
}
