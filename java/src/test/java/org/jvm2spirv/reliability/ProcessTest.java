package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM's signals, its exit, and a driver that fails or is missing. */
class ProcessTest {
  @Test
  void hostExceptionsWorkWhileTheDriverLoadsAndBuilds(@TempDir Path cold) throws Exception {
    // Interpreted code raises each of these through a signal.
    new ChildJvm("-Xint", "-Djvm2spirv.cache=off")
        .environment("POCL_CACHE_DIR", cold)
        .expectOk(Faulting.class);
  }

  @ParameterizedTest
  @CsvSource({"INT, 130", "TERM, 143"})
  void signalRunsTheShutdownHooks(String signal, int status) throws Exception {
    // A shell starts a background job with SIGINT ignored, and a JVM keeps that.
    Process child = new ChildJvm().through("env", "--default-signal").start(Hooked.class);
    try (BufferedReader output = child.inputReader()) {
      assertEquals("running", output.readLine());
      new ProcessBuilder("sh", "-c", "kill -" + signal + " " + child.pid()).start().waitFor();
      assertEquals("hook", output.readLine());
      assertEquals(status, child.waitFor());
    } finally {
      child.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {150, 400})
  void exitWhileCompilingIsClean(int millis, @TempDir Path cold) throws Exception {
    ChildJvm jvm = new ChildJvm("-Djvm2spirv.cache=off").environment("POCL_CACHE_DIR", cold);
    assertEquals("", jvm.run(7, Leaving.class, millis));
  }

  @ParameterizedTest
  @CsvSource({"exit, 7", "return, 0"})
  void leavingDuringLaunchIsClean(String how, int status) throws Exception {
    assertEquals("", new ChildJvm().run(status, LeavingLaunch.class, how));
  }

  @Test
  void privateArraysOfTheLargestGroupFitTheDriversStack() throws Exception {
    new ChildJvm().expectOk(LargeGroup.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clBuildProgram", "clEnqueueNDRangeKernel"})
  void driverFaultIsAnExceptionAndTheNextRunWorks(String call) throws Exception {
    // A cached binary that fails to build would be replaced without a word.
    String printed =
        new ChildJvm(
                "-Djvm2spirv.cache=off",
                "-Djvm2spirv.tuning=loader=" + ChildJvm.built("lib/libfaulty-opencl.so"))
            .environment("FAULTY_OPENCL", call + ":1")
            .run(0, Recovering.class);
    assertTrue(printed.contains(call + " failed with CL_INVALID_VALUE (-30) on "), printed);
  }

  @Test
  void noOpenClIsOneClearMessage() throws Exception {
    String printed = new ChildJvm("-Djvm2spirv.tuning=loader=libNone.so").run(1, Stir.class);
    assertTrue(printed.contains("there is no OpenCL ICD loader"), printed);
  }

  static final class Faulting {
    private static int zero;
    private static int[] missing;

    public static void main(String[] args) throws Exception {
      CompletableFuture<?> launch = CompletableFuture.runAsync(() -> Stir.main(args));
      for (boolean ended = false; !ended; Thread.sleep(1)) {
        ended = launch.isDone();
        assertThrows(ArithmeticException.class, () -> zero = 1 / zero);
        assertThrows(NullPointerException.class, () -> zero = missing.length);
      }
      launch.get();
    }
  }

  /** Is in the middle of an endless launch when its hook runs. */
  static final class Hooked {
    public static void main(String[] args) {
      Stir kernel = new Stir(64);
      kernel.runAndCheck();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
      System.out.println("running");
      kernel.setSteps(Integer.MAX_VALUE);
      kernel.execute(64, Integer.MAX_VALUE);
    }
  }

  static final class Leaving {
    public static void main(String[] args) throws InterruptedException {
      new Thread(() -> new Stir(64).execute(64, Integer.MAX_VALUE)).start();
      Thread.sleep(Integer.parseInt(args[0]));
      System.exit(7);
    }
  }

  static final class LeavingLaunch {
    public static void main(String[] args) throws InterruptedException {
      // Large enough to be worked on in place.
      Stir kernel = new Stir(1 << 16);
      kernel.runAndCheck();
      Thread launcher = new Thread(() -> kernel.execute(1 << 16, Integer.MAX_VALUE));
      launcher.setDaemon(true);
      launcher.start();
      while (kernel.getCurrentPass() < 3) {
        Thread.sleep(1);
      }
      if (args[0].equals("exit")) {
        System.exit(7);
      }
    }
  }

  static final class LargeGroup extends Kernel {
    private static final int LENGTH = 1000;
    private int[] data = new int[1];

    public static void main(String[] args) throws Exception {
      LargeGroup kernel = new LargeGroup();
      int group = kernel.getKernelMaxWorkGroupSize(kernel.getTargetDevice());
      kernel.data = new int[4 * group];
      Arrays.setAll(kernel.data, i -> i % LENGTH);
      kernel.execute(Range.create(kernel.getTargetDevice(), 4 * group, group));
      assertArrayEquals(
          IntStream.range(0, 4 * group).map(i -> i % LENGTH * i).toArray(), kernel.data);
      System.out.println("ok");
    }

    @Override
    public void run() {
      int[] multiples = new int[LENGTH];
      for (int i = 0; i < LENGTH; i++) {
        multiples[i] = i * getGlobalId();
      }
      localBarrier();
      data[getGlobalId()] = multiples[data[getGlobalId()]];
    }
  }

  static final class Recovering {
    public static void main(String[] args) {
      Stir kernel = new Stir(64);
      int[] before = kernel.data.clone();
      System.out.println(assertThrows(RuntimeException.class, kernel::runAndCheck));
      assertArrayEquals(before, kernel.data);
      kernel.runAndCheck();
    }
  }
}
