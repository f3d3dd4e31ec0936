package org.jvm2spirv.core.threads;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Runs groups of a job one after another, until none is left. */
final class Worker implements Runnable {
  private final Job job;
  private final Map<Object, Object> locals = new HashMap<>();
  private WorkItem item;
  private ItemBody body;
  private Crew crew;

  Worker(Job job) {
    this.job = job;
  }

  @Override
  public void run() {
    // Made here, in this thread's own memory, so that workers do not share a cache line.
    item = new WorkItem(this, job);
    try {
      for (long first = job.takeShare(); first >= 0; first = job.takeShare()) {
        if (body == null) {
          body = job.newBody(item);
        }
        long end = job.endOfShare(first);
        for (long group = first; group < end && !job.hasFailed(); ) {
          group += runFrom(group, end);
        }
      }
    } catch (Throwable thrown) {
      job.fail(thrown, item);
    } finally {
      if (crew != null) {
        crew.disband();
      }
    }
  }

  /** Runs that group and perhaps some that follow it before {@code end}; says how many in all. */
  private int runFrom(long group, long end) {
    int width = job.groupSize(0);
    int groupX = (int) (group % job.groupCount(0));
    long groupRow = group / job.groupCount(0);
    int firstY = (int) (groupRow % job.groupCount(1)) * job.groupSize(1);
    int firstZ = (int) (groupRow / job.groupCount(1)) * job.groupSize(2);
    // Groups that are one row high lie end to end, and make one long row.
    int count =
        job.itemsInGroup() == width ? (int) Math.min(end - group, job.groupCount(0) - groupX) : 1;
    for (int z = firstZ; z < firstZ + job.groupSize(2); z++) {
      for (int y = firstY; y < firstY + job.groupSize(1); y++) {
        item.startRow(groupX * width, y, z, (groupX + count) * width);
        body.runRow(item);
        if (crew != null && crew.isAtWork()) {
          crew.finishGroup();
          return item.groupId(0) - groupX + 1;
        }
      }
    }
    return count;
  }

  void barrier(WorkItem waiting) {
    if (job.itemsInGroup() == 1) {
      return;
    }
    if (crew == null) {
      crew = new Crew(this, job);
    }
    if (!crew.isAtWork()) {
      waiting.endRow();
      crew.startGroup(waiting);
    }
    crew.barrier();
  }

  @SuppressWarnings("unchecked")
  <T> T local(Object key, Supplier<T> maker) {
    Object local = locals.get(key);
    if (local == null) {
      local = maker.get();
      locals.put(key, local);
    }
    return (T) local;
  }
}
