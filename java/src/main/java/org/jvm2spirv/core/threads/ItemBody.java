package org.jvm2spirv.core.threads;

/** The work of the items that one thread runs. */
@FunctionalInterface
public interface ItemBody {
  /** Runs the item at which the body's {@link WorkItem} stands. */
  void run();

  /**
   * Runs the items from the current one to the end of its row. A body may override this with its
   * own copy of the loop, into which the JIT compiler can then inline the kernel.
   */
  default void runRow(WorkItem item) {
    for (int x = item.globalId(0); x < item.rowEnd(); x++) {
      item.moveTo(x);
      run();
    }
  }
}
