package com.aparapi.device;

import com.aparapi.Range;
import com.aparapi.internal.kernel.KernelManager;

/** Somewhere a kernel can run. Devices are equal if their ids are, and ordered by type. */
public abstract class Device implements Comparable<Device> {
  /** The kinds of device. */
  public enum TYPE {
    UNKNOWN(Integer.MAX_VALUE),
    GPU(2),
    CPU(3),
    /** The Java thread pool. */
    JTP(5),
    /** One Java thread. */
    SEQ(6),
    /** An accelerator. */
    ACC(1),
    /** The kernel's own fallback algorithm. */
    ALT(4);

    /** The lower, the more the type is preferred. */
    public final int rank;

    TYPE(int rank) {
      this.rank = rank;
    }
  }

  protected TYPE type = TYPE.UNKNOWN;
  protected int maxWorkGroupSize;
  protected int maxWorkItemDimensions;
  protected int[] maxWorkItemSize = {0, 0, 0};

  public Device() {}

  /** The same as {@link KernelManager#bestDevice}. */
  public static Device best() {
    return KernelManager.instance().bestDevice();
  }

  /** The most preferred device of the type, or null. */
  public static Device first(TYPE type) {
    return KernelManager.DeprecatedMethods.firstDevice(type);
  }

  public static Device bestGPU() {
    return firstGPU();
  }

  public static Device firstGPU() {
    return first(TYPE.GPU);
  }

  public static Device firstCPU() {
    return first(TYPE.CPU);
  }

  /** Always throws {@link UnsupportedOperationException}; call {@link #first}. */
  public static Device bestACC() {
    throw new UnsupportedOperationException("call Device.first(Device.TYPE.ACC) instead");
  }

  public abstract String getShortDescription();

  public abstract long getDeviceId();

  public TYPE getType() {
    return type;
  }

  public void setType(TYPE type) {
    this.type = type;
  }

  public int getMaxWorkItemDimensions() {
    return maxWorkItemDimensions;
  }

  public void setMaxWorkItemDimensions(int dimensions) {
    maxWorkItemDimensions = dimensions;
  }

  public int getMaxWorkGroupSize() {
    return maxWorkGroupSize;
  }

  public void setMaxWorkGroupSize(int size) {
    maxWorkGroupSize = size;
  }

  public int[] getMaxWorkItemSize() {
    return maxWorkItemSize;
  }

  public void setMaxWorkItemSize(int[] sizes) {
    maxWorkItemSize = sizes;
  }

  public Range createRange(int width) {
    return Range.create(this, width);
  }

  public Range createRange(int width, int localWidth) {
    return Range.create(this, width, localWidth);
  }

  public Range createRange2D(int width, int height) {
    return Range.create2D(this, width, height);
  }

  public Range createRange2D(int width, int height, int localWidth, int localHeight) {
    return Range.create2D(this, width, height, localWidth, localHeight);
  }

  public Range createRange3D(int width, int height, int depth) {
    return Range.create3D(this, width, height, depth);
  }

  public Range createRange3D(
      int width, int height, int depth, int localWidth, int localHeight, int localDepth) {
    return Range.create3D(this, width, height, depth, localWidth, localHeight, localDepth);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Device device && device.getDeviceId() == getDeviceId();
  }

  @Override
  public int hashCode() {
    return Long.hashCode(getDeviceId());
  }

  @Override
  public int compareTo(Device other) {
    int byType = Integer.compare(type.rank, other.type.rank);
    return byType != 0 ? byType : Long.compare(getDeviceId(), other.getDeviceId());
  }
}
