package org.jvm2spirv.language;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.jvm2spirv.differential.Twins;

/** Numbered cases in one kernel, so that a driver builds once for them all. */
public abstract class Cases extends Kernel {
  private final int count;
  private final boolean[] skipped;
  private final long[] results;
  private int which;

  /** Cases from 0 to {@code count - 1}, each for so many work-items. */
  protected Cases(int count, int items) {
    this.count = count;
    skipped = new boolean[items];
    results = new long[items];
  }

  /** What a work-item computes in a case. */
  public abstract long compute(int number, int item);

  /** What a failing case is called. */
  public String name(int number) {
    return "case " + number;
  }

  @Override
  public final void run() {
    int item = getGlobalId();
    if (!skipped[item]) {
      results[item] = compute(which, item);
    }
  }

  /** A floating-point result, with all NaNs alike. */
  public static long bits(double value) {
    return Double.doubleToLongBits(value);
  }

  /** One test for each case, of its results and its exceptions. */
  static Stream<DynamicTest> tests(Twins<Cases> twins) {
    Cases reference = twins.onJvm();
    return IntStream.range(0, reference.count)
        .mapToObj(number -> dynamicTest(reference.name(number), () -> check(twins, number)))
        .onClose(twins::close);
  }

  /** Checks all the cases, and stops at the first that differs. */
  static void checkAll(Twins<Cases> twins) {
    try (twins) {
      for (int number = 0; number < twins.onJvm().count; number++) {
        try {
          check(twins, number);
        } catch (AssertionError e) {
          throw new AssertionError(twins.onJvm().name(number) + ": " + e.getMessage(), e);
        }
      }
    }
  }

  private static void check(Twins<Cases> twins, int number) {
    Range range = Range.create(twins.onJvm().results.length);
    twins.checkInParts(range, item -> item, (cases, runs) -> cases.select(number, runs));
  }

  private void select(int number, IntPredicate runs) {
    which = number;
    for (int item = 0; item < skipped.length; item++) {
      skipped[item] = !runs.test(item);
      results[item] = 0;
    }
    reset();
  }

  /** Restores the data that the cases write, which is unspecified after an exception. */
  protected void reset() {}
}
