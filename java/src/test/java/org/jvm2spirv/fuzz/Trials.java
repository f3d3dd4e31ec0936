package org.jvm2spirv.fuzz;

import com.aparapi.Range;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.jvm2spirv.differential.KernelLoader;
import org.jvm2spirv.differential.Mismatch;
import org.jvm2spirv.differential.Oracle;
import org.jvm2spirv.differential.Printed;
import org.jvm2spirv.differential.Twins;
import org.jvm2spirv.differential.Values;
import org.jvm2spirv.fuzz.fixture.BatchKernel;
import org.jvm2spirv.fuzz.fixture.FuzzKernel;
import org.jvm2spirv.fuzz.fixture.LoopKernel;

/** Runs the kernels of one compiled program, each on several sets of data. */
final class Trials {
  private static final int DATA_SETS = 2;

  /**
   * What became of a program.
   *
   * @param passed the kernels that agreed, all before the one that did not
   * @param results the launches whose data was compared
   * @param exceptions the launches whose exception was compared
   * @param mismatch the first difference, or null
   */
  record Verdict(String program, int passed, int results, int exceptions, Mismatch mismatch) {}

  private final Twins<FuzzKernel> twins;
  private final Range range;

  private Trials(Twins<FuzzKernel> twins) {
    this.twins = twins;
    this.range = twins.onJvm().range();
  }

  /** Runs the program in a package of the corpus. One in four runs without assertions. */
  static Verdict run(Path corpus, String program) {
    try (KernelLoader loader = new KernelLoader(List.of(corpus))) {
      loader.setDefaultAssertionStatus(program.hashCode() % 4 != 0);
      try (Twins<FuzzKernel> twins = loader.twins(program + ".Program", FuzzKernel.class)) {
        return new Trials(twins).runAll(program);
      }
    }
  }

  private Verdict runAll(String program) {
    FuzzKernel reference = twins.onJvm();
    int passed = 0;
    try {
      for (; passed < reference.kernels; passed++) {
        for (int set = 0; set < DATA_SETS; set++) {
          if (reference instanceof BatchKernel batch) {
            runInBatch(batch, passed, reference.seed + set);
          } else {
            runNearBounds((LoopKernel) reference, reference.seed + 8 * set);
          }
        }
      }
    } catch (Mismatch e) {
      return new Verdict(program, passed, twins.results(), twins.exceptions(), e);
    }
    return new Verdict(program, passed, twins.results(), twins.exceptions(), null);
  }

  private void runInBatch(BatchKernel reference, int which, long seed) {
    twins.checkInParts(
        range,
        reference::unitOf,
        (kernel, runs) -> {
          BatchKernel batch = (BatchKernel) kernel;
          batch.load(new Values(seed));
          batch.select(which, runs);
        });
  }

  /** Runs with the shortest arrays that the kernel fits in, and with each one element shorter. */
  private void runNearBounds(LoopKernel reference, long seed) {
    int input = least(length -> completes(reference, seed, length, LoopKernel.AMPLE));
    int output = least(length -> completes(reference, seed, input, length));
    int[][] lengths = {
      {input + 3, output + 3}, {input - 1, output}, {input, output - 1}, {input, output}
    };
    for (int[] pair : lengths) {
      twins.check(
          range,
          kernel -> ((LoopKernel) kernel).load(seed, Math.max(pair[0], 0), Math.max(pair[1], 0)));
    }
  }

  private boolean completes(LoopKernel reference, long seed, int inputLength, int outputLength) {
    reference.load(seed, inputLength, outputLength);
    boolean[] completed = new boolean[1];
    Printed.by(() -> completed[0] = Oracle.run(reference, range).isEmpty());
    return completed[0];
  }

  /** Bisects for the least length that is enough, or gives an ample one if none is. */
  private static int least(IntPredicate enough) {
    int low = 0;
    int high = LoopKernel.AMPLE;
    while (low < high) {
      int middle = (low + high) / 2;
      if (enough.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
