package org.jvm2spirv;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs work in the background, one piece at a time and in the order given. Separate queues overlap,
 * on one device or on several.
 *
 * <pre>{@code
 * queue.run(() -> gpu.range(n).forEach(i -> b[i] = 2 * a[i]));
 * CompletableFuture<Float> sum = queue.call(() -> gpu.range(n).mapToFloat(i -> b[i]).sum());
 * }</pre>
 *
 * <p>Leave the work's arrays alone until its future is done. An exception arrives through the
 * future, and does not stop later work. Cancelling a future drops work that has not begun.
 *
 * <p>A future's callbacks run on the queue's thread. If one of them, or the work itself, joins a
 * later future of the same queue, the work up to that future runs there and then.
 */
public final class LaunchQueue implements AutoCloseable {
  private static final int IDLE_SECONDS = 5;

  private final ThreadPoolExecutor executor =
      new ThreadPoolExecutor(
          0, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), QueueThread::new);

  LaunchQueue() {}

  /** Queues work that has no result. */
  public CompletableFuture<Void> run(Runnable work) {
    Objects.requireNonNull(work);
    return call(
        () -> {
          work.run();
          return null;
        });
  }

  /** Queues work that has a result. */
  public <T> CompletableFuture<T> call(Supplier<? extends T> work) {
    Objects.requireNonNull(work);
    CompletableFuture<T> future = new Result<>();
    try {
      executor.execute(() -> complete(future, work));
    } catch (RejectedExecutionException e) {
      throw new IllegalStateException("the queue is closed", e);
    }
    return future;
  }

  /** Takes no more work and, unless it is this queue's own work that calls, waits for the rest. */
  @Override
  public void close() {
    executor.shutdown();
    if (isOwnThread()) {
      return;
    }
    boolean interrupted = false;
    while (!executor.isTerminated()) {
      try {
        executor.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether the caller is the work of some queue. */
  static boolean isInBackground() {
    return Thread.currentThread() instanceof QueueThread;
  }

  private boolean isOwnThread() {
    return Thread.currentThread() instanceof QueueThread thread && thread.queue() == this;
  }

  private static <T> void complete(CompletableFuture<T> future, Supplier<? extends T> work) {
    if (future.isDone()) {
      return;
    }
    try {
      future.complete(work.get());
    } catch (Throwable thrown) {
      future.completeExceptionally(thrown);
    }
  }

  /** A future for which the queue's own thread can wait, since it does the work meanwhile. */
  private final class Result<T> extends CompletableFuture<T> {
    @Override
    public T join() {
      workUntilDone();
      return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
      workUntilDone();
      return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      workUntilDone();
      return super.get(timeout, unit);
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
      return new Result<>();
    }

    private void workUntilDone() {
      Runnable next;
      while (isOwnThread() && !isDone() && (next = executor.getQueue().poll()) != null) {
        next.run();
      }
    }
  }

  private final class QueueThread extends Thread {
    QueueThread(Runnable work) {
      super(work, "jvm2spirv queue");
      setDaemon(true);
    }

    LaunchQueue queue() {
      return LaunchQueue.this;
    }
  }
}
