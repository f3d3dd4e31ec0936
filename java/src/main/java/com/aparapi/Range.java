package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import org.jvm2spirv.core.threads.JavaThreads;

/**
 * The work-items of an execution in one to three dimensions, and their division into groups.
 *
 * <p>A range made without a local size derives one that divides the global size. A kernel that can
 * tell runs in groups of that size; any other runs in whatever groups are fastest. A negative
 * range, or one that its groups do not divide, is not {@linkplain #isValid valid}, and executing it
 * throws {@link IllegalArgumentException}.
 */
public class Range {
  public static final int THREADS_PER_CORE = 16;
  public static final int MAX_OPENCL_GROUP_SIZE = 256;

  /** The limit on a derived group where the range names no device. */
  public static final int MAX_GROUP_SIZE =
      Math.max(
          THREADS_PER_CORE * Runtime.getRuntime().availableProcessors(), MAX_OPENCL_GROUP_SIZE);

  private final OpenCLDevice device;
  private final int[] global = {1, 1, 1};
  private final int[] local = {1, 1, 1};
  private int dims;
  private boolean valid = true;
  private boolean localIsDerived;
  private int maxWorkGroupSize;
  private int[] maxWorkItemSize;

  /** A range of one work-item. It keeps the device only if that is an OpenCL device. */
  public Range(Device device, int dims) {
    this.dims = dims;
    if (device instanceof OpenCLDevice openCl) {
      this.device = openCl;
      maxWorkGroupSize = openCl.getMaxWorkGroupSize();
      maxWorkItemSize = openCl.getMaxWorkItemSize();
    } else {
      this.device = null;
      maxWorkGroupSize = MAX_GROUP_SIZE;
      maxWorkItemSize = new int[] {MAX_GROUP_SIZE, MAX_GROUP_SIZE, MAX_GROUP_SIZE};
    }
  }

  public static Range create(int width) {
    return create(null, width);
  }

  public static Range create(Device device, int width) {
    Range range = sized(device, 1, width, 1, 1);
    if (device instanceof JavaDevice) {
      return range.deriveGroups(device == JavaDevice.THREAD_POOL ? JavaThreads.workers() : 1);
    }
    return range.deriveGroups(range.maxWorkGroupSize);
  }

  public static Range create(int width, int localWidth) {
    return create(null, width, localWidth);
  }

  public static Range create(Device device, int width, int localWidth) {
    return sized(device, 1, width, 1, 1).inGroups(localWidth, 1, 1);
  }

  public static Range create2D(int width, int height) {
    return create2D(null, width, height);
  }

  public static Range create2D(Device device, int width, int height) {
    Range range = sized(device, 2, width, height, 1);
    return range.deriveGroups(range.maxWorkGroupSize);
  }

  public static Range create2D(int width, int height, int localWidth, int localHeight) {
    return create2D(null, width, height, localWidth, localHeight);
  }

  public static Range create2D(
      Device device, int width, int height, int localWidth, int localHeight) {
    return sized(device, 2, width, height, 1).inGroups(localWidth, localHeight, 1);
  }

  public static Range create3D(int width, int height, int depth) {
    return create3D(null, width, height, depth);
  }

  public static Range create3D(Device device, int width, int height, int depth) {
    Range range = sized(device, 3, width, height, depth);
    return range.deriveGroups(range.maxWorkGroupSize);
  }

  public static Range create3D(
      int width, int height, int depth, int localWidth, int localHeight, int localDepth) {
    return create3D(null, width, height, depth, localWidth, localHeight, localDepth);
  }

  public static Range create3D(
      Device device,
      int width,
      int height,
      int depth,
      int localWidth,
      int localHeight,
      int localDepth) {
    return sized(device, 3, width, height, depth).inGroups(localWidth, localHeight, localDepth);
  }

  /** The OpenCL device that the range is for, or null. */
  public Device getDevice() {
    return device;
  }

  public int getGlobalSize(int dimension) {
    return global[dimension == 0 || dimension == 1 ? dimension : 2];
  }

  public int getLocalSize(int dimension) {
    return local[dimension == 0 || dimension == 1 ? dimension : 2];
  }

  public int getNumGroups(int dimension) {
    return getGlobalSize(dimension) / getLocalSize(dimension);
  }

  /** The number of work-items in a group. */
  public int getWorkGroupSize() {
    return local[0] * local[1] * local[2];
  }

  public int getGlobalSize_0() {
    return global[0];
  }

  public void setGlobalSize_0(int size) {
    resize(0, size);
  }

  public int getGlobalSize_1() {
    return global[1];
  }

  public void setGlobalSize_1(int size) {
    resize(1, size);
  }

  public int getGlobalSize_2() {
    return global[2];
  }

  public void setGlobalSize_2(int size) {
    resize(2, size);
  }

  public int getLocalSize_0() {
    return local[0];
  }

  public void setLocalSize_0(int size) {
    local[0] = size;
    localIsDerived = false;
  }

  public int getLocalSize_1() {
    return local[1];
  }

  public void setLocalSize_1(int size) {
    local[1] = size;
    localIsDerived = false;
  }

  public int getLocalSize_2() {
    return local[2];
  }

  public void setLocalSize_2(int size) {
    local[2] = size;
    localIsDerived = false;
  }

  public int getDims() {
    return dims;
  }

  public void setDims(int dims) {
    this.dims = dims;
  }

  public boolean isValid() {
    return valid;
  }

  public void setValid(boolean valid) {
    this.valid = valid;
  }

  public boolean isLocalIsDerived() {
    return localIsDerived;
  }

  public void setLocalIsDerived(boolean localIsDerived) {
    this.localIsDerived = localIsDerived;
  }

  public int getMaxWorkGroupSize() {
    return maxWorkGroupSize;
  }

  public void setMaxWorkGroupSize(int maxWorkGroupSize) {
    this.maxWorkGroupSize = maxWorkGroupSize;
  }

  public int[] getMaxWorkItemSize() {
    return maxWorkItemSize;
  }

  public void setMaxWorkItemSize(int[] maxWorkItemSize) {
    this.maxWorkItemSize = maxWorkItemSize;
  }

  @Override
  public String toString() {
    String sizes =
        "global:" + join(global) + " local:" + (localIsDerived ? "(derived)" : "") + join(local);
    return dims == 1 ? sizes : dims + "D(" + sizes + ")";
  }

  /** Takes the largest group within the limit, and of those the one with the shortest sides. */
  Range deriveGroups(int limit) {
    local[0] = 1;
    local[1] = 1;
    local[2] = 1;
    for (int z = side(2, limit); z > 0; z = side(2, z - 1)) {
      for (int y = side(1, limit / z); y > 0; y = side(1, y - 1)) {
        int x = side(0, limit / z / y);
        int gain = x * y * z - getWorkGroupSize();
        if (gain > 0 || gain == 0 && x + y + z < local[0] + local[1] + local[2]) {
          local[0] = x;
          local[1] = y;
          local[2] = z;
        }
      }
    }
    localIsDerived = true;
    return validate();
  }

  private void resize(int dimension, int size) {
    global[dimension] = size;
    if (localIsDerived && local[dimension] > 0 && size % local[dimension] != 0) {
      deriveGroups(maxWorkGroupSize);
    }
  }

  /** The largest side of a group that is at most {@code limit}; 0 if there is none. */
  private int side(int dimension, int limit) {
    int size = Math.max(1, global[dimension]);
    int side = Math.min(Math.min(size, limit), maxWorkItemSize[dimension]);
    while (side > 1 && size % side != 0) {
      side--;
    }
    return side;
  }

  private static Range sized(Device device, int dims, int width, int height, int depth) {
    Range range = new Range(device, dims);
    range.global[0] = width;
    range.global[1] = height;
    range.global[2] = depth;
    return range;
  }

  private Range inGroups(int width, int height, int depth) {
    local[0] = width;
    local[1] = height;
    local[2] = depth;
    return validate();
  }

  private Range validate() {
    valid = (double) local[0] * local[1] * local[2] <= maxWorkGroupSize;
    for (int d = 0; d < 3; d++) {
      valid &=
          global[d] >= 0
              && local[d] > 0
              && local[d] <= maxWorkItemSize[d]
              && global[d] % local[d] == 0;
    }
    return this;
  }

  private String join(int[] sizes) {
    return sizes[0] + (dims > 1 ? "x" + sizes[1] : "") + (dims > 2 ? "x" + sizes[2] : "");
  }
}
