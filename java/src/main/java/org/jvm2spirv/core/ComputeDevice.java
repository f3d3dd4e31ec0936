package org.jvm2spirv.core;

/** An OpenCL device, usable or not. {@link Devices} has one instance for each. */
public final class ComputeDevice {
  /** The kinds of device. */
  public enum Type { GPU, ACCELERATOR, CPU, OTHER }

  /** An OpenCL platform. */
  public record Platform(int index, String name, String vendor, String version) {}

  ComputeDevice() {}

  /** Its place in {@link Devices#all()}. */
  public int index() { return 0; }
  public String name() { return ""; }
  public Platform platform() { return null; }
  public Type type() { return Type.OTHER; }
  public int computeUnits() { return 0; }
  public int maxGroupSize() { return 0; }
  public int maxItemSize(int dimension) { return 0; }
  public long localMemoryBytes() { return 0; }
  public long globalMemoryBytes() { return 0; }
  public long maxAllocationBytes() { return 0; }
  /** "SPIR-V", "PTX", or "none". */
  public String format() { return "none"; }
  public boolean isUsable() { return false; }
  /** Why it is not usable and what to install; empty if it is usable. */
  public String problem() { return ""; }
}
