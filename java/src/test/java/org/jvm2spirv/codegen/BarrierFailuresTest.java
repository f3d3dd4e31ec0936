package org.jvm2spirv.codegen;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.Grid;
import org.jvm2spirv.GroupKernel;

/** A work-item that fails among barriers gives its exception, and never hangs its group. */
class BarrierFailuresTest {
  private static final Grid GRID = Grid.of(BarrierKernels.SIZE).groups(BarrierKernels.GROUP);

  static List<Named<Function<BarrierKernels, GroupKernel>>> kernels() {
    return List.of(
        Named.of("treeReduction", k -> k::treeReduction),
        Named.of("tiles", k -> k::tiles),
        Named.of("waitsForEveryone", k -> k::waitsForEveryone),
        Named.of("throwsInNestedLoops", k -> k::throwsInNestedLoops),
        Named.of("choosesBetweenBarriers", k -> k::choosesBetweenBarriers),
        Named.of("branchesOnItsId", k -> k::branchesOnItsId));
  }

  @ParameterizedTest
  @MethodSource("kernels")
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anyWorkItemMayFail(Function<BarrierKernels, GroupKernel> choice) {
    BarrierKernels state = new BarrierKernels();
    Arrays.setAll(state.indices, i -> i % 5);
    GroupKernel kernel = choice.apply(state);
    try (Accelerator threads = Accelerator.threads();
        Accelerator device = Accelerator.best()) {
      threads.launch(GRID, kernel);
      int[] expected = state.out.clone();
      for (int item = 0; item < BarrierKernels.SIZE; item++) {
        state.indices[item] = 1_000_000_000 + item;
        assertEquals(
            "Index " + state.indices[item] + " out of bounds for length 5",
            assertThrows(ArrayIndexOutOfBoundsException.class, () -> device.launch(GRID, kernel))
                .getMessage());

        state.indices[item] = item % 5;
        Arrays.fill(state.out, 0);
        device.launch(GRID, kernel);
        assertArrayEquals(expected, state.out);
      }
    }
  }

  /** PoCL reads its work-group method once in a process. */
  @Test
  @Tag("all")
  void alsoWithPoclsOtherCompiler(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "-Djvm2spirv.fallback=never",
                "-Djvm2spirv.cache=off",
                BarrierFailuresTest.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("POCL_WORK_GROUP_METHOD", "cbs");
    Process process = builder.start();
    try {
      assertTrue(process.waitFor(10, TimeUnit.MINUTES), "a group hangs");
    } finally {
      process.destroyForcibly();
    }
    assertEquals(0, process.exitValue(), Files.readString(log));
  }

  public static void main(String[] arguments) {
    kernels().forEach(kernel -> new BarrierFailuresTest().anyWorkItemMayFail(kernel.getPayload()));
  }
}
