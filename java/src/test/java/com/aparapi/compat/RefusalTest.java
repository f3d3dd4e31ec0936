package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.JavaDevice;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.kernel.KernelManager;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a program sees when a device cannot run its kernel, with and without falling back. */
@ExtendWith(FreshManager.class)
class RefusalTest {
  private final Logger logger = Logger.getLogger("org.jvm2spirv");
  private final List<LogRecord> warnings = new ArrayList<>();

  static class Texts extends Kernel {
    final int[] out = new int[12];

    @Override
    public void run() {
      out[getGlobalId()] =
          new StringBuilder().append(getGlobalId()).reverse().length() * 100 + getLocalSize();
    }
  }

  static final class Mirror extends Kernel {
    @Local int[] scratch;
    final int[] out;

    Mirror(int items, int localLength) {
      out = new int[items];
      scratch = new int[localLength];
    }

    @Override
    public void run() {
      scratch[getLocalId()] = getGlobalId() + 1;
      localBarrier();
      out[getGlobalId()] = scratch[getLocalSize() - 1 - getLocalId()];
    }
  }

  @AfterEach
  void forbidFallingBack() {
    System.setProperty("jvm2spirv.fallback", "never");
    logger.setFilter(null);
  }

  @Test
  void anUnsupportedConstructIsNamedWithItsLine() {
    Texts kernel = new Texts();
    assertRefused(() -> kernel.execute(12), "RefusalTest.java:", "StringBuilder");
    assertArrayEquals(new int[12], kernel.out);
  }

  @Test
  void aGroupOverTheLimitIsRefused() {
    int limit = Target.openCl().getMaxWorkGroupSize();
    Mirror kernel = new Mirror(2 * limit, 2 * limit);
    assertRefused(
        () -> kernel.execute(Range.create(2 * limit, 2 * limit)),
        "group",
        String.valueOf(2 * limit));
    assertArrayEquals(new int[2 * limit], kernel.out);
  }

  @Test
  void localMemoryOverTheLimitIsRefused() {
    Mirror kernel = tooLarge();
    assertRefused(
        () -> kernel.execute(Range.create(4, 4)),
        "local memory",
        String.valueOf(Target.openCl().getLocalMemSize()));
    assertArrayEquals(new int[4], kernel.out);
  }

  @Test
  void fallingBackWarnsOnceAndKeepsTheGroups() {
    allowFallingBack();
    for (int instance = 0; instance < 2; instance++) {
      Texts kernel = new Texts();
      kernel.execute(Range.create(12, 3));
      assertEquals(103, kernel.out[9]);
      assertEquals(203, kernel.out[10]);
      assertSame(JavaDevice.THREAD_POOL, kernel.getTargetDevice());
      assertFalse(kernel.isRunningCL());
      kernel.execute(12).execute(12);
      assertEquals(112, kernel.out[0]);
      assertTrue(
          KernelManager.instance()
              .getPreferences(kernel)
              .getFailedDevices()
              .contains(Target.openCl()));
    }
    assertEquals(1, warnings.size());
    assertTrue(warnings.get(0).getMessage().contains("RefusalTest.java:"));
  }

  @Test
  void oneRefusalDoesNotCostLaterInstancesTheDevice() {
    allowFallingBack();
    Mirror large = tooLarge();
    assertFalse(large.execute(Range.create(4, 4)).isRunningCL());
    Mirror small = new Mirror(4, 4);
    assertTrue(small.execute(Range.create(4, 4)).isRunningCL());
    assertArrayEquals(new int[] {4, 3, 2, 1}, large.out);
    assertArrayEquals(large.out, small.out);
    assertEquals(List.of(), KernelManager.instance().getPreferences(small).getFailedDevices());
  }

  @Test
  void aKernelThatThrewIsNotRunAgainInJava() {
    allowFallingBack();
    Mirror kernel = new Mirror(2, 4);
    assertThrows(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(Range.create(4, 4)));
    assertTrue(kernel.isRunningCL());
    assertEquals(List.of(), warnings);
  }

  @Test
  void theFallbackAlgorithmComesBeforeTheThreadPool() {
    allowFallingBack();
    List<String> calls = new ArrayList<>();
    Texts kernel =
        new Texts() {
          @Override
          public boolean hasFallbackAlgorithm() {
            return true;
          }

          @Override
          public void executeFallbackAlgorithm(Range range, int pass) {
            calls.add(range.getGlobalSize(0) + ":" + pass);
          }
        };
    assertSame(JavaDevice.ALTERNATIVE_ALGORITHM, kernel.execute(12, 2).getTargetDevice());
    assertEquals(List.of("12:0", "12:1"), calls);
    assertArrayEquals(new int[12], kernel.out);
  }

  @Test
  void compileAndTheQueriesThrowCheckedExceptions() throws CompileFailedException {
    Kernel kernel =
        new Kernel() {
          int[] kept;

          @Override
          public void run() {
            kept = new int[4];
            kept[getGlobalId()] = 1;
          }
        };
    assertThrows(CompileFailedException.class, () -> kernel.compile(null));
    String diagnostic =
        assertThrows(CompileFailedException.class, () -> kernel.compile(Target.openCl()))
            .getMessage();
    assertTrue(diagnostic.contains("RefusalTest.java:"), diagnostic);
    assertThrows(
        QueryFailedException.class, () -> kernel.getKernelMaxWorkGroupSize(Target.openCl()));
    assertSame(kernel, kernel.compile(JavaDevice.THREAD_POOL));
  }

  @Test
  void theQueriesSayWhatWillFit() throws QueryFailedException {
    Mirror kernel = new Mirror(4, 32);
    assertTrue(kernel.getKernelLocalMemSizeInUse(Target.openCl()) >= 128);
    assertTrue(
        kernel.getKernelMaxWorkGroupSize(Target.openCl())
            >= kernel.getKernelPreferredWorkGroupSizeMultiple(Target.openCl()));
    assertTrue(kernel.getKernelPreferredWorkGroupSizeMultiple(Target.openCl()) > 0);
    assertArrayEquals(new int[3], kernel.getKernelCompileWorkGroupSize(Target.openCl()));
    assertEquals(0, kernel.getKernelLocalMemSizeInUse(JavaDevice.THREAD_POOL));
    assertEquals(0, kernel.getKernelMinimumPrivateMemSizeInUsePerWorkItem(JavaDevice.THREAD_POOL));
    assertEquals(1, kernel.getKernelPreferredWorkGroupSizeMultiple(JavaDevice.THREAD_POOL));
    assertEquals(
        JavaDevice.THREAD_POOL.getMaxWorkGroupSize(),
        kernel.getKernelMaxWorkGroupSize(JavaDevice.THREAD_POOL));
  }

  private static Mirror tooLarge() {
    return new Mirror(4, (int) Target.openCl().getLocalMemSize());
  }

  private void allowFallingBack() {
    System.clearProperty("jvm2spirv.fallback");
    logger.setFilter(record -> !warnings.add(record));
  }

  private static void assertRefused(Runnable execution, String... words) {
    String message = assertThrows(RuntimeException.class, execution::run).getMessage();
    for (String word : words) {
      assertTrue(message.contains(word), message);
    }
  }
}
