package org.jvm2spirv.core;

import org.jvm2spirv.core.jni.NativeDevice;
import org.jvm2spirv.core.jni.NativePlatform;

/** An OpenCL device, usable or not. {@link Devices} has one instance for each. */
public final class ComputeDevice {
  /** The kinds of device. */
  public enum Type {
    GPU,
    ACCELERATOR,
    CPU,
    OTHER
  }

  /** An OpenCL platform. */
  public record Platform(int index, String name, String vendor, String version) {}

  private final NativeDevice driver;
  private final Platform platform;
  private final Type type;

  ComputeDevice(NativeDevice driver) {
    this.driver = driver;
    NativePlatform its = driver.platform();
    platform = new Platform(its.index(), its.name(), its.vendor(), its.version());
    type = Type.valueOf(driver.type());
  }

  /** The runtime's handle to it. */
  public NativeDevice driver() {
    return driver;
  }

  /** Its place in {@link Devices#all()}. */
  public int index() {
    return driver.index();
  }

  /** The driver's name for it. */
  public String name() {
    return driver.name();
  }

  /** Its platform. */
  public Platform platform() {
    return platform;
  }

  /** Its kind. */
  public Type type() {
    return type;
  }

  /** Its cores or multiprocessors. */
  public int computeUnits() {
    return driver.computeUnits();
  }

  /** The most work-items in a group. */
  public int maxGroupSize() {
    return driver.maxGroupSize();
  }

  /** The most work-items in one dimension of a group. */
  public int maxItemSize(int dimension) {
    return driver.maxItemSize(dimension);
  }

  /** The local memory of a group. */
  public long localMemoryBytes() {
    return driver.localMemoryBytes();
  }

  /** All of its memory. */
  public long globalMemoryBytes() {
    return driver.globalMemoryBytes();
  }

  /** The size of the largest buffer. */
  public long maxAllocationBytes() {
    return driver.maxAllocationBytes();
  }

  /** "SPIR-V", "PTX" or "none". */
  public String format() {
    return driver.format();
  }

  /** Whether it can run compiled kernels. */
  public boolean isUsable() {
    return problem().isEmpty();
  }

  /** Why it is not usable and what to install; empty if it is usable. */
  public String problem() {
    return driver.problem();
  }

  @Override
  public String toString() {
    return name() + " (" + platform.name() + ")";
  }
}
