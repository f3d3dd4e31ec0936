package org.jvm2spirv.codegen;

import org.jvm2spirv.WorkItem;

/**
 * Kernels with barriers in different kinds of control flow. A work-item fails where its element of
 * {@code indices} is out of range, which the compiler cannot know.
 */
final class BarrierKernels {
  static final int GROUP = 16;
  static final int SIZE = 4 * GROUP;

  final int[] indices = new int[SIZE];
  final int[] out = new int[SIZE];
  private final int[] data = {3, 1, 4, 1, 5};
  private final int[] rounds = {3};

  private int read(WorkItem item) {
    return data[indices[item.globalId()]];
  }

  void treeReduction(WorkItem item) {
    int[] sums = item.localInts(GROUP);
    int id = item.localId();
    sums[id] = id;
    item.barrier();
    for (int step = item.localSize() / 2; step > 0; step /= 2) {
      int own = read(item);
      if (id < step) {
        sums[id] += sums[id + step] + own;
      }
      item.barrier();
    }
    out[item.globalId()] = sums[0];
  }

  void tiles(WorkItem item) {
    int[] tile = item.localInts(GROUP);
    int sum = 0;
    for (int round = 0; round < rounds[0]; round++) {
      tile[item.localId()] = round + item.globalId();
      item.barrier();
      for (int k = 0; k < item.localSize(); k++) {
        sum += tile[k] * (round == 1 && k == 7 ? read(item) : 1);
      }
      item.barrier();
    }
    out[item.globalId()] = sum;
  }

  /** The loop would never end if the group went on without the work-item that failed. */
  void waitsForEveryone(WorkItem item) {
    int[] counts = item.localInts(GROUP);
    counts[item.localId()] = 0;
    int least;
    do {
      item.barrier();
      counts[item.localId()] += read(item);
      item.barrier();
      least = Integer.MAX_VALUE;
      for (int k = 0; k < item.localSize(); k++) {
        least = Math.min(least, counts[k]);
      }
    } while (least < 6);
    out[item.globalId()] = least;
  }

  void throwsInNestedLoops(WorkItem item) {
    int[] values = item.localInts(GROUP);
    int id = item.localId();
    int value = item.globalId();
    for (int outer = 1; outer <= rounds[0]; outer++) {
      for (int inner = outer; inner > 0; inner--) {
        values[id] = value;
        item.barrier();
        if (inner == 2 && indices[item.globalId()] >= data.length) {
          throw new ArrayIndexOutOfBoundsException(
              "Index " + indices[item.globalId()] + " out of bounds for length 5");
        }
        value = 3 * value + values[id ^ inner];
        item.barrier();
      }
    }
    out[item.globalId()] = value;
  }

  void choosesBetweenBarriers(WorkItem item) {
    int[] values = item.localInts(GROUP);
    int id = item.localId();
    int value = read(item);
    switch (item.groupId()) {
      case 0 -> {
        out[item.globalId()] = value;
        return;
      }
      case 1 -> {
        values[id] = value;
        item.barrier();
        value += values[GROUP - 1 - id];
      }
      default -> {
        values[id] = -value;
        item.barrier();
        value *= values[(id + 1) % GROUP];
      }
    }
    out[item.globalId()] = value;
  }

  /** The branch is the same for a whole group, which the compiler cannot see. */
  void branchesOnItsId(WorkItem item) {
    int[] values = item.localInts(GROUP);
    int id = item.localId();
    int value = id;
    for (int round = 0; round <= item.globalId() / GROUP; round++) {
      values[id] = value + read(item);
      item.barrier();
      value = values[(id + 3) % GROUP];
      item.barrier();
    }
    out[item.globalId()] = value;
  }
}
