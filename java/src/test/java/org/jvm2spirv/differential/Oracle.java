package org.jvm2spirv.differential;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.internal.kernel.IKernelBarrier;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Phaser;

/**
 * Runs a kernel as plain Java, each work-item on its own clone. Unlike the thread-pool device it
 * goes on after a failure, because a device may report the exception of any work-item.
 */
public final class Oracle {
  private final Kernel kernel;
  private final Range range;
  private final SortedMap<Integer, Thrown> failures = new ConcurrentSkipListMap<>();

  private Oracle(Kernel kernel, Range range) {
    this.kernel = kernel;
    this.range = range;
  }

  /**
   * Returns the exception of each work-item that throws, by {@link #linearId}. Barriers work where
   * the range names a group size.
   */
  public static SortedMap<Integer, Thrown> run(Kernel kernel, Range range) {
    Oracle oracle = new Oracle(kernel, range);
    if (range.isLocalIsDerived()) {
      oracle.runInOrder();
    } else {
      oracle.runInGroups();
    }
    return oracle.failures;
  }

  /** The number of work-items in a range. */
  public static int size(Range range) {
    return range.getGlobalSize(0) * range.getGlobalSize(1) * range.getGlobalSize(2);
  }

  /** Numbers the work-items of a range, with dimension 0 varying fastest. */
  static int linearId(Range range, int[] globalId) {
    int id = 0;
    for (int dimension = globalId.length - 1; dimension >= 0; dimension--) {
      id = id * range.getGlobalSize(dimension) + globalId[dimension];
    }
    return id;
  }

  /** Numbers the groups of a range likewise, and returns the group of a work-item. */
  public static int groupOf(Range range, int item) {
    int[] globalId = globalId(range, item);
    int group = 0;
    for (int dimension = 2; dimension >= 0; dimension--) {
      int groupId = globalId[dimension] / range.getLocalSize(dimension);
      group = group * range.getNumGroups(dimension) + groupId;
    }
    return group;
  }

  private static int[] globalId(Range range, int item) {
    int width = range.getGlobalSize(0);
    int height = range.getGlobalSize(1);
    return new int[] {item % width, item / width % height, item / width / height};
  }

  private void runInOrder() {
    for (int item = 0; item < size(range); item++) {
      runItem(item, null);
    }
  }

  /** Groups take turns, since they share the Java arrays that stand for local memory. */
  private void runInGroups() {
    for (int group = 0; group < size(range) / range.getWorkGroupSize(); group++) {
      Phaser phaser = new Phaser(range.getWorkGroupSize());
      List<CompletableFuture<Void>> members = new ArrayList<>();
      for (int item = 0; item < size(range); item++) {
        if (groupOf(range, item) == group) {
          members.add(start(item, new Barrier(phaser)));
        }
      }
      members.forEach(CompletableFuture::join);
    }
  }

  private CompletableFuture<Void> start(int item, Barrier barrier) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            runItem(item, barrier);
          } finally {
            barrier.cancelBarrier();
          }
        },
        task -> new Thread(task).start());
  }

  private void runItem(int item, Barrier barrier) {
    Kernel clone = kernel.clone();
    Kernel.KernelState state = clone.getKernelState();
    state.setRange(range);
    state.setLocalBarrier(barrier);
    int[] globalId = globalId(range, item);
    for (int dimension = 0; dimension < globalId.length; dimension++) {
      state.setGlobalId(dimension, globalId[dimension]);
      state.setLocalId(dimension, globalId[dimension] % range.getLocalSize(dimension));
      state.setGroupId(dimension, globalId[dimension] / range.getLocalSize(dimension));
    }
    try {
      clone.run();
    } catch (RuntimeException | AssertionError e) {
      failures.put(item, Thrown.of(e));
    }
  }

  /** One work-item's hold on its group's barrier, which it gives up when it ends. */
  private record Barrier(Phaser phaser) implements IKernelBarrier {
    @Override
    public boolean block() {
      phaser.arriveAndAwaitAdvance();
      return true;
    }

    @Override
    public boolean isReleasable() {
      return false;
    }

    @Override
    public void cancelBarrier() {
      phaser.arriveAndDeregister();
    }

    @Override
    public void breakBarrier(Throwable cause) {
      phaser.forceTermination();
    }
  }
}
