package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.internal.kernel.KernelRunner;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.jvm2spirv.core.FailedWorkItem;

@Timeout(300)
class ExecutionTest {
  static class Step {
    int apply(int value) {
      return value + 1;
    }
  }

  static final class Doubling extends Step {
    @Override
    int apply(int value) {
      return value * 2;
    }
  }

  static final class Mapper extends Kernel {
    int[] in = {1, 2, 3, 4};
    int[] out = new int[4];
    int[] hostOnly = new int[4];
    int[] neverSet;
    int offset;
    Step step = new Step();

    @Override
    public void run() {
      int i = getGlobalId();
      out[i] = in == null ? -1 : step.apply(in[i]) + offset;
    }

    private void negate() {
      out[getGlobalId()] = -in[getGlobalId()];
    }

    Entry squares() {
      return new Entry() {
        @Override
        public void run() {
          out[getGlobalId()] = getGlobalId() * getGlobalId();
        }
      };
    }
  }

  static final class Passes extends Kernel {
    final int[] digits = new int[2];

    @Override
    public void run() {
      digits[getGlobalId()] = digits[getGlobalId()] * 10 + getPassId() + 1;
    }
  }

  @ParameterizedTest
  @EnumSource
  void fieldsMayChangeBetweenRuns(Target target) {
    Mapper kernel = target.take(new Mapper());
    assertSame(kernel, kernel.execute(4));
    assertArrayEquals(new int[] {2, 3, 4, 5}, kernel.out);

    int[] first = kernel.in;
    kernel.in = kernel.out;
    kernel.out = first;
    kernel.offset = 10;
    kernel.execute(4);
    assertArrayEquals(new int[] {13, 14, 15, 16}, first);

    kernel.in = new int[] {7, 8};
    kernel.out = new int[2];
    kernel.step = new Doubling();
    kernel.execute(2);
    assertArrayEquals(new int[] {24, 26}, kernel.out);

    kernel.in = null;
    kernel.execute(2);
    assertArrayEquals(new int[] {-1, -1}, kernel.out);
  }

  @ParameterizedTest
  @EnumSource
  void runsTheNamedMethodOrAnEntry(Target target) {
    Mapper kernel = target.take(new Mapper());
    kernel.execute("negate", Range.create(4));
    assertArrayEquals(new int[] {-1, -2, -3, -4}, kernel.out);
    assertSame(kernel, kernel.squares().execute(Range.create(4)));
    assertArrayEquals(new int[] {0, 1, 4, 9}, kernel.out);
    RuntimeException missing =
        assertThrows(RuntimeException.class, () -> kernel.execute("absent", Range.create(4)));
    assertTrue(missing.getMessage().contains("absent"), missing.getMessage());
  }

  @ParameterizedTest
  @EnumSource
  void aLambdaOfTheKernelSeesItsIds(Target target) {
    int[] out = new int[4];
    Kernel kernel =
        new Kernel() {
          final IntUnaryOperator shift = x -> x + getGlobalId();

          @Override
          public void run() {
            out[getGlobalId()] = shift.applyAsInt(10);
          }
        };
    target.take(kernel).execute(4);
    assertArrayEquals(new int[] {10, 11, 12, 13}, out);
  }

  @ParameterizedTest
  @EnumSource
  void passesCountFromZero(Target target) {
    Passes kernel = target.take(new Passes());
    kernel.execute(2, 3).execute(2, 0).execute(1, 2);
    assertArrayEquals(new int[] {12312, 123}, kernel.digits);
  }

  @ParameterizedTest
  @EnumSource
  void anotherThreadCancelsThePasses(Target target) throws Exception {
    Passes kernel = target.take(new Passes());
    assertEquals(KernelRunner.PASS_ID_COMPLETED_EXECUTION, kernel.getCurrentPass());
    CompletableFuture<?> execution =
        CompletableFuture.runAsync(
            () -> kernel.execute(2, Integer.MAX_VALUE), job -> new Thread(job).start());
    while (kernel.getCurrentPass() < 2 && !execution.isDone()) {
      Thread.sleep(1);
    }
    assertTrue(kernel.isExecuting());
    kernel.cancelMultiPass();
    execution.get();
    assertFalse(kernel.isExecuting());
    assertEquals(KernelRunner.CANCEL_STATUS_FALSE, kernel.getCancelState());
    kernel.digits[0] = 0;
    kernel.cancelMultiPass(); // Too late for one execution, and too early for the next.
    kernel.execute(2, 2);
    assertEquals(12, kernel.digits[0]);
  }

  @ParameterizedTest
  @EnumSource
  void anExceptionNamesItsWorkItemAndTheKernelRunsAgain(Target target) {
    Mapper kernel = target.take(new Mapper());
    kernel.out = new int[5];
    Throwable thrown =
        target.failure(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(5));
    assertEquals("Index 4 out of bounds for length 4", thrown.getMessage());
    assertEquals(Mapper.class.getName(), thrown.getStackTrace()[0].getClassName());
    assertArrayEquals(new int[] {4}, FailedWorkItem.of(thrown));
    assertFalse(kernel.isExecuting());
    kernel.execute(4);
    assertArrayEquals(new int[] {2, 3, 4, 5, 0}, kernel.out);
  }

  @ParameterizedTest
  @EnumSource
  void aCloneIsShallowAndIndependent(Target target) {
    Mapper kernel = target.take(new Mapper());
    kernel.execute(4);
    Mapper clone = (Mapper) kernel.clone();
    assertSame(kernel.in, clone.in);
    assertNotSame(kernel.getKernelState(), clone.getKernelState());
    clone.out = new int[4];
    clone.offset = 1;
    kernel.dispose();
    clone.execute(4);
    assertEquals(target.device(), clone.getTargetDevice());
    assertArrayEquals(new int[] {3, 4, 5, 6}, clone.out);
    assertArrayEquals(new int[] {2, 3, 4, 5}, kernel.out);
  }

  @Test
  void cleanUpArraysSparesWhatTheKernelDoesNotUse() {
    Mapper kernel = new Mapper();
    int[] out = kernel.out;
    kernel.setAutoCleanUpArrays(true);
    kernel.execute(4);
    assertArrayEquals(new int[] {2, 3, 4, 5}, out);
    assertEquals(1, kernel.in.length);
    assertEquals(1, kernel.out.length);
    assertEquals(4, kernel.hostOnly.length);
    assertNull(kernel.neverSet);

    Passes withFinalArray = new Passes();
    withFinalArray.execute(2).cleanUpArrays();
    assertEquals(2, withFinalArray.digits.length);
  }

  @Test
  void aProgramMayPositionTheKernelAndCallRun() {
    Passes kernel = new Passes();
    kernel.getKernelState().setGlobalId(0, 1);
    kernel.getKernelState().setPassId(6);
    kernel.run();
    assertArrayEquals(new int[] {0, 7}, kernel.digits);
    assertArrayEquals(new int[] {1, 0, 0}, kernel.getKernelState().getGlobalIds());
  }
}
