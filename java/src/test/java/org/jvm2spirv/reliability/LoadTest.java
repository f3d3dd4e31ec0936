package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvm2spirv.Accelerator;

/** Many threads launch while the collector is kept busy. */
class LoadTest {
  private static final String AS_ON_A_GPU =
      "-Djvm2spirv.tuning=sharedMemory=0,sliceBytes=262144,sliceGroups=1,pageLockBytes=65536";
  private static final String SMALL_HEAP = "-Xmx256m";

  @Test
  void sixteenThreadsUnderG1() throws Exception {
    new ChildJvm("-XX:+UseG1GC", SMALL_HEAP).expectOk(Crowd.class, 1, "platform");
  }

  @Test
  void checkedJniIsSilent() throws Exception {
    new ChildJvm("-Xcheck:jni", SMALL_HEAP).expectOk(Crowd.class, 0, "platform");
  }

  @Tag("all")
  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel", "Serial", "Z"})
  void eachCollector(String collector) throws Exception {
    runEachWay(collector, 3);
  }

  @Tag("soak")
  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel", "Serial", "Z"})
  void eachCollectorForLong(String collector) throws Exception {
    runEachWay(collector, 15);
  }

  @Tag("all")
  @Test
  void virtualThreads() throws Exception {
    assumeTrue(Runtime.version().feature() >= 21, "this JDK has no virtual threads");
    new ChildJvm(SMALL_HEAP).expectOk(Crowd.class, 2, "virtual");
  }

  @ParameterizedTest
  @ValueSource(strings = {"field", "array"})
  void longKernelLetsTheCollectorRun(String whereItsCountIs) throws Exception {
    new ChildJvm("-XX:+UseSerialGC", "-Xmn8m").expectOk(LongKernel.class, whereItsCountIs);
  }

  private static void runEachWay(String collector, int seconds) throws Exception {
    String option = "-XX:+Use" + collector + "GC";
    new ChildJvm(option, SMALL_HEAP).expectOk(Crowd.class, seconds, "platform");
    new ChildJvm(option, SMALL_HEAP, AS_ON_A_GPU).expectOk(Crowd.class, seconds, "platform");
  }

  static final class Crowd {
    private static final Accelerator GPU = Accelerator.best();
    private static volatile boolean done;

    public static void main(String[] args) throws Exception {
      ExecutorService threads =
          args[1].equals("virtual")
              ? (ExecutorService)
                  Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
              : Executors.newCachedThreadPool();
      Stir shared = new Stir(100_000);
      shared.runAndCheck();
      other(100_000).runAndCheck();
      shareLambda(shared.data, 3);
      CompletableFuture<Void> churn = CompletableFuture.runAsync(Crowd::churn);
      long end = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000_000;
      List<Future<?>> workers = new ArrayList<>();
      for (int i = 0; i < 16; i++) {
        Stir own = i % 2 == 0 ? new Stir(20_000 + 16_001 * i) : other(20_000 + 16_001 * i);
        workers.add(threads.submit(() -> work(own, shared, end)));
      }
      try {
        for (Future<?> worker : workers) {
          worker.get();
        }
      } finally {
        done = true;
        threads.shutdownNow();
      }
      churn.get();
      System.out.println("ok");
    }

    private static Stir other(int length) {
      return new Stir(length) {
        @Override
        int step(int value) {
          return value * 31 + 7;
        }
      };
    }

    private static void work(Stir own, Stir shared, long end) {
      for (int round = 0; round < 3 || System.nanoTime() < end; round++) {
        own.runAndCheck();
        shared.runAndCheck();
        shareLambda(own.data, round);
      }
    }

    /** Unlike the shared kernel object, this is in several launches at once. */
    private static void shareLambda(int[] in, int factor) {
      int[] out = new int[in.length];
      GPU.range(in.length).forEach(i -> out[i] = in[i] * factor + i);
      for (int i = 0; i < in.length; i++) {
        if (out[i] != in[i] * factor + i) {
          throw new AssertionError("element " + i + " is " + out[i]);
        }
      }
    }

    /** Arrays that live long enough to need the old generation, some of them huge. */
    private static void churn() {
      byte[][] kept = new byte[256][];
      for (int i = 0; !done; i++) {
        kept[i % kept.length] = new byte[i % 61 == 0 ? 8 << 20 : 100_000];
      }
    }
  }

  /** None of its scalars shows how long it will take. */
  static final class Counted extends Stir {
    private final int[] count = new int[1];

    Counted(int length) {
      super(length);
    }

    @Override
    void setSteps(int steps) {
      super.setSteps(steps);
      count[0] = steps;
    }

    @Override
    int steps() {
      return count[0];
    }
  }

  /** A kernel that has been quick, in the array itself, becomes slow. */
  static final class LongKernel {
    private static volatile byte[] garbage;

    public static void main(String[] args) throws Exception {
      Stir kernel = args[0].equals("field") ? new Stir(1 << 16) : new Counted(1 << 16);
      // It is timed against itself, and made longer until a freeze would stand out.
      for (int steps = 4000; ; steps *= 4) {
        kernel.setSteps(1);
        for (int i = 0; i < 12; i++) {
          kernel.runAndCheck();
        }
        kernel.setSteps(steps);
        long start = System.nanoTime();
        CompletableFuture<?> launch = CompletableFuture.runAsync(() -> kernel.execute(1 << 16));
        long longest = 0;
        while (!launch.isDone()) {
          long before = System.nanoTime();
          garbage = new byte[1 << 20];
          longest = Math.max(longest, System.nanoTime() - before);
          Thread.sleep(1);
        }
        launch.get();
        long whole = System.nanoTime() - start;
        if (whole > 1_000_000_000) {
          assertTrue(longest < whole / 2, "an allocation waited " + longest + " ns of " + whole);
          break;
        }
      }
      System.out.println("ok");
    }
  }
}
