package org.jvm2spirv.core.tables;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs a loop in blocks, on the calling thread and the common pool. The caller waits only for
 * blocks that have begun, so a pool that is busy or blocked costs time and never a deadlock.
 */
public final class Blocks implements Runnable {
  /** The objects of one block fit a core's cache, so each further column of it is cheap. */
  public static final int ROWS = 4096;

  /** Waking a thread costs about as much as this many blocks. */
  private static final int BLOCKS_PER_THREAD = 4;

  /** The work of one block. */
  public interface Body {
    /** Handles the indices from {@code from} up to {@code to}. */
    void run(long from, long to);
  }

  private final long from;
  private final long to;
  private final int size;
  private final AtomicLong next;
  private final AtomicLong unfinished;
  private final CompletableFuture<Void> done = new CompletableFuture<>();
  private volatile Body body;
  private volatile Throwable failure;

  private Blocks(long from, long to, int size, long count, Body body) {
    this.from = from;
    this.to = to;
    this.size = size;
    this.body = body;
    next = new AtomicLong(from / size * size);
    unfinished = new AtomicLong(count);
  }

  /** Runs {@code body} over a range, cut at each multiple of {@code size}. */
  public static void forEach(long from, long to, int size, Body body) {
    if (from >= to) {
      return;
    }
    long count = (to - 1) / size - from / size + 1;
    if (count == 1) {
      body.run(from, to);
    } else {
      new Blocks(from, to, size, count, body).runAll(count);
    }
  }

  private void runAll(long count) {
    long others = Math.min(ForkJoinPool.getCommonPoolParallelism(), count / BLOCKS_PER_THREAD - 1);
    for (long i = 0; i < others; i++) {
      ForkJoinPool.commonPool().execute(this);
    }
    run();
    done.join();
    // A task that is still queued must not keep the data alive.
    body = null;
    if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
  }

  /** Takes blocks until none is left. */
  @Override
  public void run() {
    for (long start = next.getAndAdd(size); start < to; start = next.getAndAdd(size)) {
      try {
        body.run(Math.max(start, from), Math.min(start + size, to));
      } catch (RuntimeException | Error e) {
        failure = e;
      }
      if (unfinished.decrementAndGet() == 0) {
        done.complete(null);
      }
    }
  }
}
