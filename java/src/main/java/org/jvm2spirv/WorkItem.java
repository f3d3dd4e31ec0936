package org.jvm2spirv;

import static org.jvm2spirv.core.device.Intrinsics.onDevice;

import java.lang.reflect.Array;
import org.jvm2spirv.core.device.Intrinsics;

/**
 * One work-item of {@link Accelerator#launch}: its place in the grid, and what its group shares.
 *
 * <p>Each call of {@link #localFloats} and its like stands for one array that all the items of a
 * group share. Make these calls at the top of the kernel, outside loops and conditions, with a
 * length that is the same for the whole launch. A local array is <b>not</b> zeroed.
 */
public final class WorkItem {
  /** Null on a device. */
  private final org.jvm2spirv.core.threads.WorkItem host;

  /** On Java threads, the items of a group recognise an array by the order of their calls. */
  private int localArrays;

  WorkItem(org.jvm2spirv.core.threads.WorkItem host) {
    this.host = host;
  }

  /** The item's index in the grid, in dimension 0. */
  public int globalId() {
    return globalId(0);
  }

  /** The item's index in the grid, in dimension 0, 1 or 2. */
  public int globalId(int dimension) {
    return onDevice() ? Intrinsics.globalId(dimension) : host.globalId(dimension);
  }

  /** The item's index in its group, in dimension 0. */
  public int localId() {
    return localId(0);
  }

  /** The item's index in its group, in dimension 0, 1 or 2. */
  public int localId(int dimension) {
    return onDevice() ? Intrinsics.localId(dimension) : host.localId(dimension);
  }

  /** The index of the item's group, in dimension 0. */
  public int groupId() {
    return groupId(0);
  }

  /** The index of the item's group, in dimension 0, 1 or 2. */
  public int groupId(int dimension) {
    return onDevice() ? Intrinsics.groupId(dimension) : host.groupId(dimension);
  }

  /** The number of items in the grid, in dimension 0. */
  public int globalSize() {
    return globalSize(0);
  }

  /** The number of items in the grid, in dimension 0, 1 or 2. */
  public int globalSize(int dimension) {
    return onDevice() ? Intrinsics.globalSize(dimension) : host.globalSize(dimension);
  }

  /** The number of items in a group, in dimension 0. */
  public int localSize() {
    return localSize(0);
  }

  /** The number of items in a group, in dimension 0, 1 or 2. */
  public int localSize(int dimension) {
    return onDevice() ? Intrinsics.localSize(dimension) : host.localSize(dimension);
  }

  /** The number of groups, in dimension 0. */
  public int groupCount() {
    return groupCount(0);
  }

  /** The number of groups, in dimension 0, 1 or 2. */
  public int groupCount(int dimension) {
    return onDevice() ? Intrinsics.groupCount(dimension) : host.groupCount(dimension);
  }

  /**
   * Waits for the rest of the group, whose writes to local and other arrays are then visible. Every
   * item of the group must reach the same barrier.
   */
  public void barrier() {
    if (onDevice()) {
      Intrinsics.barrier(Intrinsics.LOCAL_FENCE | Intrinsics.GLOBAL_FENCE);
    } else {
      host.barrier();
    }
  }

  /** The neighbours with which this item can exchange values directly. */
  public SubGroup subGroup() {
    return new SubGroup(this);
  }

  /** An array of booleans that the group shares. */
  public boolean[] localBooleans(int length) {
    return onDevice() ? Intrinsics.localBooleans(length) : (boolean[]) local(boolean.class, length);
  }

  /** An array of bytes that the group shares. */
  public byte[] localBytes(int length) {
    return onDevice() ? Intrinsics.localBytes(length) : (byte[]) local(byte.class, length);
  }

  /** An array of chars that the group shares. */
  public char[] localChars(int length) {
    return onDevice() ? Intrinsics.localChars(length) : (char[]) local(char.class, length);
  }

  /** An array of shorts that the group shares. */
  public short[] localShorts(int length) {
    return onDevice() ? Intrinsics.localShorts(length) : (short[]) local(short.class, length);
  }

  /** An array of ints that the group shares. */
  public int[] localInts(int length) {
    return onDevice() ? Intrinsics.localInts(length) : (int[]) local(int.class, length);
  }

  /** An array of longs that the group shares. */
  public long[] localLongs(int length) {
    return onDevice() ? Intrinsics.localLongs(length) : (long[]) local(long.class, length);
  }

  /** An array of floats that the group shares. */
  public float[] localFloats(int length) {
    return onDevice() ? Intrinsics.localFloats(length) : (float[]) local(float.class, length);
  }

  /** An array of doubles that the group shares. */
  public double[] localDoubles(int length) {
    return onDevice() ? Intrinsics.localDoubles(length) : (double[]) local(double.class, length);
  }

  /** A local array with a cell for each item of the group, whose content nothing relies on. */
  long[] exchange() {
    int length = itemsInGroup();
    return onDevice()
        ? Intrinsics.localLongs(length)
        : host.local(SubGroup.class, () -> new long[length]);
  }

  int itemsInGroup() {
    return localSize(0) * localSize(1) * localSize(2);
  }

  int indexInGroup() {
    return (localId(2) * localSize(1) + localId(1)) * localSize(0) + localId(0);
  }

  /** Runs the kernel for the item at which the host now stands. */
  void runOnHost(GroupKernel kernel) {
    localArrays = 0;
    kernel.run(this);
  }

  private Object local(Class<?> type, int length) {
    record Key(int order, Class<?> type, int length) {}
    return host.local(new Key(localArrays++, type, length), () -> Array.newInstance(type, length));
  }
}
