package org.jvm2spirv.core.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that carry a group through its barriers. The items that have not ended form a ring,
 * and only the one whose turn it is runs. At a barrier it hands the turn on; when the turn comes
 * back, every other item has reached that barrier too. An item that ends leaves the ring, so nobody
 * waits for it. The worker's own thread is the first member.
 */
final class Crew {
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Crew::newThread);

  private final Worker worker;
  private final Job job;
  private final Member leader = new Member();
  private final List<Follower> followers = new ArrayList<>();

  /** The member that is running; null between groups. Passing it publishes all else. */
  private volatile Member turn;

  private volatile boolean disbanded;

  Crew(Worker worker, Job job) {
    if (job.itemsInGroup() > JavaThreads.MAX_GROUP_SIZE) {
      throw new IllegalArgumentException(
          "a group of "
              + job.itemsInGroup()
              + " work-items with barriers is over the Java threads' limit of "
              + JavaThreads.MAX_GROUP_SIZE);
    }
    this.worker = worker;
    this.job = job;
    leader.thread = Thread.currentThread();
    job.crews().acquireUninterruptibly();
  }

  boolean isAtWork() {
    return turn != null;
  }

  /** Takes on the items of the group that come after {@code first}, which is the leader's. */
  void startGroup(WorkItem first) {
    int firstIndex = first.indexInGroup();
    int count = (int) job.itemsInGroup() - firstIndex - 1;
    while (followers.size() < count) {
      Follower follower = new Follower();
      THREADS.execute(follower);
      followers.add(follower);
    }
    Member last = leader;
    for (int i = 0; i < count; i++) {
      Follower follower = followers.get(i);
      follower.item.startInGroupOf(first, firstIndex + 1 + i);
      last.link(follower);
      last = follower;
    }
    last.link(leader);
    turn = leader;
  }

  void barrier() {
    Member self = turn;
    pass(self.next);
    self.awaitTurn();
    if (job.hasFailed()) {
      throw new Abandoned();
    }
  }

  /** For the leader, whose item has ended: waits for the others. */
  void finishGroup() {
    leader.leave();
    leader.awaitTurn();
    turn = null;
  }

  void disband() {
    if (isAtWork()) {
      finishGroup();
    }
    disbanded = true;
    for (Follower follower : followers) {
      LockSupport.unpark(follower.thread);
    }
    job.crews().release();
  }

  private void pass(Member member) {
    turn = member;
    LockSupport.unpark(member.thread);
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(null, task, "jvm2spirv work-item", 0, false);
    thread.setDaemon(true);
    // The thread outlives the launch, and must not keep the caller's classes loaded.
    thread.setContextClassLoader(null);
    return thread;
  }

  private class Member {
    volatile Thread thread;
    Member next;
    Member previous;

    final void link(Member following) {
      next = following;
      following.previous = this;
    }

    /** Leaves the ring. The last to leave wakes the leader. */
    final void leave() {
      previous.link(next);
      pass(next == this ? leader : next);
    }

    /** False if the crew is disbanded first. */
    final boolean awaitTurn() {
      boolean interrupted = false;
      while (turn != this && !disbanded) {
        LockSupport.park(this);
        interrupted |= Thread.interrupted();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      return !disbanded;
    }
  }

  private final class Follower extends Member implements Runnable {
    final WorkItem item = new WorkItem(worker, job);
    private ItemBody body;

    @Override
    public void run() {
      thread = Thread.currentThread();
      while (awaitTurn()) {
        if (!job.hasFailed()) {
          runItem();
        }
        leave();
      }
    }

    private void runItem() {
      try {
        if (body == null) {
          body = job.newBody(item);
        }
        body.run();
      } catch (Throwable thrown) {
        job.fail(thrown, item);
      }
    }
  }

  /** Unwinds an item that was at a barrier when another failed. It never reaches the user. */
  private static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super("another work-item has failed", null, false, false);
    }
  }
}
