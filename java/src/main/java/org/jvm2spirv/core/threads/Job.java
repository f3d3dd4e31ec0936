package org.jvm2spirv.core.threads;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.WorkRange;

/** What the workers of one launch share: the groups that are left, and the first failure. */
final class Job {
  /** More shares than workers even out items of unequal cost. */
  private static final int SHARES_PER_WORKER = 16;

  private final WorkRange range;
  private final Function<WorkItem, ItemBody> bodies;
  private final int[] sizes = new int[3];
  private final int[] groupSizes = new int[3];
  private final long groups;
  private final int workers;
  private final long share;
  private final AtomicLong nextGroup = new AtomicLong();
  private final Semaphore crews;
  private volatile Throwable failure;

  Job(WorkRange range, Function<WorkItem, ItemBody> bodies, int mostWorkers) {
    if (range.items() == Long.MAX_VALUE) {
      throw new IllegalArgumentException("the range has more than 2^63 work-items");
    }
    this.range = range;
    this.bodies = bodies;
    for (int dimension = 0; dimension < 3; dimension++) {
      sizes[dimension] = range.size(dimension);
      groupSizes[dimension] = Math.max(1, range.group(dimension));
    }
    groups = range.items() / itemsInGroup();
    workers = (int) Math.max(1, Math.min(mostWorkers, groups));
    share = Math.max(1, groups / ((long) workers * SHARES_PER_WORKER));
    crews = new Semaphore((int) Math.max(1, JavaThreads.MAX_GROUP_SIZE / itemsInGroup()));
  }

  int workers() {
    return workers;
  }

  int size(int dimension) {
    return sizes[dimension];
  }

  int groupSize(int dimension) {
    return groupSizes[dimension];
  }

  int groupCount(int dimension) {
    return sizes[dimension] / groupSizes[dimension];
  }

  long itemsInGroup() {
    return (long) groupSizes[0] * groupSizes[1] * groupSizes[2];
  }

  ItemBody newBody(WorkItem item) {
    return bodies.apply(item);
  }

  /** The first group of a share that is now the caller's, or -1 if there is no more to do. */
  long takeShare() {
    long first = nextGroup.getAndAdd(share);
    return first < groups && !hasFailed() ? first : -1;
  }

  long endOfShare(long first) {
    return Math.min(first + share, groups);
  }

  /** Permits that bound the number of threads waiting at barriers. */
  Semaphore crews() {
    return crews;
  }

  boolean hasFailed() {
    return failure != null;
  }

  synchronized void fail(Throwable thrown, WorkItem item) {
    if (failure == null) {
      failure = thrown;
      FailedWorkItem.attach(thrown, item.globalIds(range.dimensions()));
    }
  }

  /** Throws the failure, if any, as it is: other JVM languages throw checked exceptions freely. */
  @SuppressWarnings("unchecked")
  <T extends Throwable> void rethrowFailure() throws T {
    if (failure != null) {
      throw (T) failure;
    }
  }
}
