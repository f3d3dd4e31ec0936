package org.jvm2spirv.core.threads;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.WorkRange;

/**
 * The device that every JVM has: it runs work-items on the calling thread and the common fork-join
 * pool.
 *
 * <p>A worker takes whole groups and runs their items one after another. Only when an item reaches
 * a barrier does the rest of its group get a thread each, and these take turns, so the items of one
 * group never run at the same time. In a range with no group size each item is its own group.
 */
public final class JavaThreads {
  /** The most work-items of a group that can wait at a barrier. */
  public static final int MAX_GROUP_SIZE = 8192;

  private JavaThreads() {}

  /** The number of groups that run at once. */
  public static int workers() {
    return Math.min(
        Runtime.getRuntime().availableProcessors(), ForkJoinPool.getCommonPoolParallelism() + 1);
  }

  /**
   * Runs every work-item of the range, and waits. The first exception stops the launch and is
   * thrown as itself, with a {@link FailedWorkItem} attached.
   *
   * @param bodies called once for each thread that takes part, on that thread, with the position
   *     that the body is to read each time it runs
   */
  public static void run(WorkRange range, Function<WorkItem, ItemBody> bodies) {
    run(range, bodies, workers());
  }

  /** As {@link #run}, but one group at a time and in order, on the calling thread. */
  public static void runInOrder(WorkRange range, Function<WorkItem, ItemBody> bodies) {
    run(range, bodies, 1);
  }

  private static void run(WorkRange range, Function<WorkItem, ItemBody> bodies, int workers) {
    Job job = new Job(range, bodies, workers);
    ForkJoinTask<?>[] others = new ForkJoinTask<?>[job.workers() - 1];
    for (int i = 0; i < others.length; i++) {
      others[i] = ForkJoinTask.adapt(new Worker(job)).fork();
    }
    new Worker(job).run();
    for (int i = others.length - 1; i >= 0; i--) {
      if (!others[i].tryUnfork()) {
        others[i].join();
      }
    }
    job.rethrowFailure();
  }
}
