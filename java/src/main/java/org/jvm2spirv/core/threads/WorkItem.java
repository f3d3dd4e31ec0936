package org.jvm2spirv.core.threads;

import java.util.Arrays;
import java.util.function.Supplier;

/**
 * The position of the work-item that a thread is running. It moves from item to item. A dimension
 * outside 0 to 2 fails as an array index does.
 */
public final class WorkItem {
  private final Worker worker;
  private final Job job;
  private final int[] ids = new int[3];

  // The id in dimension 0 is a field, so that the JIT compiler need not fear that a kernel's store
  // to an int array changes it.
  private int x;
  private int rowEnd;

  WorkItem(Worker worker, Job job) {
    this.worker = worker;
    this.job = job;
  }

  /** The item's index in the whole range. */
  public int globalId(int dimension) {
    return dimension == 0 ? x : ids[dimension];
  }

  /** The item's index in its group. */
  public int localId(int dimension) {
    return globalId(dimension) % localSize(dimension);
  }

  /** The index of the item's group. */
  public int groupId(int dimension) {
    return globalId(dimension) / localSize(dimension);
  }

  /** The number of items in the range. */
  public int globalSize(int dimension) {
    return job.size(dimension);
  }

  /** The number of items in a group. */
  public int localSize(int dimension) {
    return job.groupSize(dimension);
  }

  /** The number of groups. */
  public int groupCount(int dimension) {
    return job.groupCount(dimension);
  }

  /** Waits until every other item of the group has reached a barrier or ended. */
  public void barrier() {
    worker.barrier(this);
  }

  /**
   * The object that the item's group shares under this key, made at its first use. A later group
   * may get the same object, with what this one left in it.
   */
  public <T> T local(Object key, Supplier<T> maker) {
    return worker.local(key, maker);
  }

  /** For {@link ItemBody#runRow}: where the row ends. A barrier shortens the row. */
  public int rowEnd() {
    return rowEnd;
  }

  /** For {@link ItemBody#runRow}: moves along the row. */
  public void moveTo(int globalX) {
    x = globalX;
  }

  void startRow(int globalX, int globalY, int globalZ, int end) {
    x = globalX;
    ids[1] = globalY;
    ids[2] = globalZ;
    rowEnd = end;
  }

  void endRow() {
    rowEnd = x;
  }

  /** The item's place in its group, with dimension 0 varying fastest. */
  int indexInGroup() {
    return (localId(2) * localSize(1) + localId(1)) * localSize(0) + localId(0);
  }

  /** Moves to the item at that place in the group of {@code other}. */
  void startInGroupOf(WorkItem other, int index) {
    int row = index / localSize(0);
    int globalX = other.groupId(0) * localSize(0) + index % localSize(0);
    startRow(
        globalX,
        other.groupId(1) * localSize(1) + row % localSize(1),
        other.groupId(2) * localSize(2) + row / localSize(1),
        globalX + 1);
  }

  int[] globalIds(int dimensions) {
    return Arrays.copyOf(new int[] {x, ids[1], ids[2]}, dimensions);
  }
}
