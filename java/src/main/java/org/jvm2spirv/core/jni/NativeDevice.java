package org.jvm2spirv.core.jni;

import java.util.Map;

/** An OpenCL device, usable or not. {@link Drivers} has one instance for each. */
public final class NativeDevice {
  private final int index;
  private final NativePlatform platform;
  private final Map<String, String> facts;
  private final boolean sharesMemory;

  NativeDevice(int index, NativePlatform platform, Map<String, String> facts) {
    this.index = index;
    this.platform = platform;
    this.facts = facts;
    this.sharesMemory = number("sharesMemory") != 0;
  }

  /** Its place in {@link Drivers#devices()}. */
  public int index() {
    return index;
  }

  /** Its platform. */
  public NativePlatform platform() {
    return platform;
  }

  /** The driver's name for it. */
  public String name() {
    return facts.get("name");
  }

  /** "GPU", "ACCELERATOR", "CPU" or "OTHER". */
  public String type() {
    return facts.get("type");
  }

  /** "SPIR-V", "PTX" or "none". */
  public String format() {
    return facts.get("format");
  }

  /** Why it cannot run compiled kernels and what to install; empty if it can. */
  public String problem() {
    return facts.get("problem");
  }

  /** Greater for a better device, and 0 for one that is not usable. */
  public long score() {
    return number("score");
  }

  /** Its cores or multiprocessors. */
  public int computeUnits() {
    return (int) number("computeUnits");
  }

  /** The most work-items in a group. */
  public int maxGroupSize() {
    return (int) number("maxGroupSize");
  }

  /** The most work-items in one dimension of a group. */
  public int maxItemSize(int dimension) {
    return (int) number("maxItemSize" + dimension);
  }

  /** The local memory of a group. */
  public long localMemoryBytes() {
    return number("localMemory");
  }

  /** All of its memory. */
  public long globalMemoryBytes() {
    return number("globalMemory");
  }

  /** The size of the largest buffer. */
  public long maxAllocationBytes() {
    return number("maxAllocation");
  }

  /** Whether its kernels work in host memory, with no transfer. */
  public boolean sharesMemory() {
    return sharesMemory;
  }

  @Override
  public String toString() {
    return name();
  }

  private long number(String key) {
    return Long.parseLong(facts.get(key));
  }
}
