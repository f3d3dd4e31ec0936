package com.aparapi.device;

/** The ways to run a kernel inside the JVM. */
public class JavaDevice extends Device implements Comparable<Device> {
  /** Every group size that a GPU takes; larger ones work too. */
  private static final int ADVERTISED_GROUP_SIZE = 1024;

  /** All cores, with barriers and local memory. */
  public static final JavaDevice THREAD_POOL = new JavaDevice(TYPE.JTP, "Java Thread Pool", -3);

  /** The kernel's {@code executeFallbackAlgorithm}. */
  public static final JavaDevice ALTERNATIVE_ALGORITHM =
      new JavaDevice(TYPE.ALT, "Java Alternative Algorithm", -2);

  /** One work-item at a time, in order. */
  public static final JavaDevice SEQUENTIAL = new JavaDevice(TYPE.SEQ, "Java Sequential", -1);

  private final String name;
  private final long id;

  private JavaDevice(TYPE type, String name, long id) {
    this.type = type;
    this.name = name;
    this.id = id;
    maxWorkItemDimensions = 3;
    maxWorkGroupSize = ADVERTISED_GROUP_SIZE;
    maxWorkItemSize = new int[] {maxWorkGroupSize, maxWorkGroupSize, maxWorkGroupSize};
  }

  @Override
  public String getShortDescription() {
    return name;
  }

  @Override
  public long getDeviceId() {
    return id;
  }

  @Override
  public String toString() {
    return name;
  }
}
