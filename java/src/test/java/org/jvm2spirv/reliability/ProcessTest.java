package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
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
  @ValueSource(strings = {"clBuildProgram", "clEnqueueNDRangeKernel"})
  void driverFaultIsAnExceptionAndTheNextRunWorks(String call) throws Exception {
    String printed =
        new ChildJvm("-Djvm2spirv.tuning=loader=" + ChildJvm.BUILD + "/lib/libfaulty-opencl.so")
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
      kernel.steps = Integer.MAX_VALUE;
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
