package org.jvm2spirv.differential;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.differential.Mismatch.Kind;

/** Two kernels of one class, of which the JVM runs one and a device the other. */
public final class Twins<K extends Kernel> implements AutoCloseable {
  /** How many of a run's different exceptions are also provoked one at a time. */
  private static final int SINGLE_FAILURES = 3;

  private final K onJvm;
  private final K onDevice;
  private int results;
  private int exceptions;

  /** The factory must give equal kernels that share nothing that they write. */
  public Twins(Supplier<K> factory) {
    onJvm = factory.get();
    onDevice = factory.get();
  }

  /** The kernel that the JVM runs. */
  public K onJvm() {
    return onJvm;
  }

  /** Like {@link #check(Range, Consumer)}, with the kernels as they are. */
  public SortedMap<Integer, Thrown> check(Range range) {
    return check(range, kernel -> {});
  }

  /**
   * Prepares both kernels, runs them, and returns the JVM's exceptions by work-item. If there are
   * any, the device must throw one of them, and the data that it leaves is not compared.
   *
   * @throws Mismatch if the device differs
   */
  public SortedMap<Integer, Thrown> check(Range range, Consumer<? super K> preparation) {
    Statics initial = Statics.of(onJvm.getClass());
    SortedMap<Integer, Thrown> failures = new TreeMap<>();
    preparation.accept(onJvm);
    String expectedText = Printed.by(() -> failures.putAll(Oracle.run(onJvm, range)));
    Statics expectedStatics = Statics.of(onJvm.getClass());
    initial.restore();

    preparation.accept(onDevice);
    try {
      String text = Printed.by(() -> execute(range, failures));
      if (failures.isEmpty()) {
        compareData(expectedStatics);
        compareText(expectedText, text);
        results++;
      } else {
        exceptions++;
      }
    } finally {
      initial.restore();
    }
    return failures;
  }

  /**
   * Checks a kernel whose units of work-items can sit out a run: first with all of them; then, if
   * some throw, with single ones of those, and with all the others, whose data can be compared.
   *
   * @param unitOf the unit of a work-item
   * @param preparation sets up a kernel to run only the units that the predicate accepts
   */
  public void checkInParts(
      Range range, IntUnaryOperator unitOf, BiConsumer<? super K, IntPredicate> preparation) {
    SortedMap<Integer, Thrown> failures = check(range, k -> preparation.accept(k, unit -> true));
    Set<Integer> failedUnits = new HashSet<>();
    Set<Thrown> provoked = new HashSet<>();
    for (Map.Entry<Integer, Thrown> failure : failures.entrySet()) {
      int failed = unitOf.applyAsInt(failure.getKey());
      failedUnits.add(failed);
      if (provoked.size() < SINGLE_FAILURES && provoked.add(failure.getValue())) {
        check(range, k -> preparation.accept(k, unit -> unit == failed));
      }
    }
    if (!failures.isEmpty()) {
      check(range, k -> preparation.accept(k, unit -> !failedUnits.contains(unit)));
    }
  }

  /** How many launches have ended with the JVM's data. */
  public int results() {
    return results;
  }

  /** How many launches have ended with the JVM's exception. */
  public int exceptions() {
    return exceptions;
  }

  private void execute(Range range, SortedMap<Integer, Thrown> failures) {
    try {
      onDevice.execute(range);
    } catch (KernelRefusedException e) {
      throw new Mismatch(Kind.REFUSAL, e.getMessage());
    } catch (RuntimeException | AssertionError e) {
      compareException(range, failures, e);
      return;
    }
    if (!(onDevice.getTargetDevice() instanceof OpenCLDevice)) {
      throw new Mismatch(Kind.REFUSAL, "ran on " + onDevice.getTargetDevice());
    }
    if (!failures.isEmpty()) {
      int item = failures.firstKey();
      throw new Mismatch(Kind.EXCEPTION, "item " + item + " did not throw " + failures.get(item));
    }
  }

  private static void compareException(
      Range range, SortedMap<Integer, Thrown> failures, Throwable exception) {
    Thrown actual = Thrown.of(exception);
    int[] globalId = FailedWorkItem.of(exception);
    if (globalId == null) {
      throw new Mismatch(Kind.LAUNCH, actual.heading() + " at " + exception.getStackTrace()[0]);
    }
    int item = Oracle.linearId(range, globalId);
    Thrown expected = failures.get(item);
    String detail = "item " + item + "\n  the JVM threw " + expected + "\n  the device " + actual;
    if (expected == null || !expected.heading().startsWith(exception.getClass().getName())) {
      throw new Mismatch(Kind.EXCEPTION, detail);
    }
    // The JIT's preallocated exceptions have neither frames nor a message.
    if (!expected.frames().isEmpty() && !expected.equals(actual)) {
      throw new Mismatch(
          expected.heading().equals(actual.heading()) ? Kind.TRACE : Kind.MESSAGE, detail);
    }
  }

  private void compareData(Statics expected) {
    GraphComparison.firstDifference(onJvm, onDevice)
        .ifPresent(
            difference -> {
              throw new Mismatch(Kind.RESULT, "this" + difference);
            });
    Statics actual = Statics.of(onDevice.getClass());
    if (!expected.equals(actual)) {
      throw new Mismatch(Kind.RESULT, "the JVM has " + expected + ", the device " + actual);
    }
  }

  /** Work-items print in any order. */
  private static void compareText(String expected, String actual) {
    List<String> expectedLines = expected.lines().sorted().toList();
    List<String> actualLines = actual.lines().sorted().toList();
    if (!expectedLines.equals(actualLines)) {
      throw new Mismatch(
          Kind.OUTPUT, "the JVM printed " + expectedLines + ", the device " + actualLines);
    }
  }

  @Override
  public void close() {
    onDevice.dispose();
  }
}
