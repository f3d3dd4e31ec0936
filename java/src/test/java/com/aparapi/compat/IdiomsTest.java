package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.QueryFailedException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ways of writing a kernel that Aparapi's restrictions taught its users. */
@Timeout(300)
class IdiomsTest {
  private final int[] ofOuterInstance = null;

  static final class Account {
    private int balance = 40;

    int getBalance() {
      return balance;
    }

    void setBalance(int balance) {
      this.balance = balance;
    }
  }

  static final class AllStatic extends Kernel {
    static final Logger UNUSED = Logger.getGlobal();
    static Account[] accounts;
    static int[][] statements;

    @Override
    public void run() {
      int i = getGlobalId();
      int[] months = new int[3];
      project(months, accounts[i].getBalance() + i);
      for (int month = 0; month < months.length; month++) {
        statements[i][month] = months[month];
      }
      accounts[i].setBalance(months[2]);
    }

    private static void project(int[] months_$private$, int start) {
      for (int month = 0; month < 3; month++) {
        months_$private$[month] = start << month;
      }
    }
  }

  /** On Java threads it swaps its private array for one of the thread's own. */
  static final class SmallestOfThree extends Kernel {
    @NoCL
    private static final ThreadLocal<short[]> OWN = ThreadLocal.withInitial(() -> new short[3]);

    @PrivateMemorySpace(3)
    private short[] three_$private$ = new short[3];

    final short[] out = new short[30];

    @Override
    public void run() {
      useOwnArray();
      int i = getGlobalId();
      for (int k = 0; k < 3; k++) {
        three_$private$[(i + k) % 3] = (short) (k - i);
      }
      out[i] = (short) min(three_$private$[0], min(three_$private$[1], three_$private$[2]));
    }

    @NoCL
    void useOwnArray() {
      three_$private$ = OWN.get();
    }
  }

  static final class Getters extends Kernel {
    final int[] out = new int[2];
    int step = 7;

    @Override
    public void run() {
      log();
      getOut()[getGlobalId()] = getStep();
    }

    @NoCL
    int[] getOut() {
      return out;
    }

    @NoCL
    int getStep() {
      return step;
    }

    @NoCL
    long log() {
      return System.nanoTime();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMethodWithNoClRunsWhereItsResultIsUsed(Target target) {
    Getters kernel = target.take(new Getters());
    kernel.execute(2);
    assertArrayEquals(new int[] {7, 7}, kernel.out);
  }

  /** The first item to see the group's maximum takes a lock, and reports. */
  static final class Election extends Kernel {
    @Local final AtomicInteger[] state = {new AtomicInteger(), new AtomicInteger()};
    @Local final int[] votes;
    final AtomicInteger[] winners = {new AtomicInteger(), new AtomicInteger()};
    final int size;

    Election(int size) {
      this.size = size;
      votes = new int[size];
    }

    @Override
    public void run() {
      int me = getLocalId();
      if (me == 0) {
        atomicSet(state[0], 0);
        atomicSet(state[1], 0);
      }
      cast(votes, (me + size / 2) % size, me / 2);
      localBarrier();
      atomicMax(state[0], votes[me]);
      globalBarrier();
      if (votes[me] == atomicGet(state[0]) && atomicXchg(state[1], 1) == 0) {
        atomicInc(winners[0]);
        atomicSet(winners[1], votes[me]);
      }
    }

    private void cast(int[] box_$local$, int at, int vote) {
      box_$local$[at] = vote;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENCL", "THREAD_POOL"})
  void dataInStaticFields(Target target) {
    AllStatic.accounts = new Account[] {new Account(), new Account()};
    AllStatic.statements = new int[2][3];
    target.take(new AllStatic()).execute(2);
    assertArrayEquals(new int[][] {{40, 80, 160}, {41, 82, 164}}, AllStatic.statements);
    assertEquals(164, AllStatic.accounts[1].getBalance());
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENCL", "THREAD_POOL"})
  void aPrivateArrayWithAThreadLocalStandIn(Target target) {
    SmallestOfThree kernel = target.take(new SmallestOfThree());
    kernel.execute(30);
    for (int i = 0; i < 30; i++) {
      assertEquals(-i, kernel.out[i]);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENCL", "THREAD_POOL"})
  void oneGroupAsLargeAsTheDeviceTakes(Target target) {
    int size = target.device().getMaxWorkGroupSize();
    Election kernel = target.take(new Election(size));
    kernel.setExplicit(true);
    kernel.execute(target.device().createRange(size, size));
    assertEquals(1, kernel.winners[0].get());
    assertEquals(size / 2 - 1, kernel.winners[1].get());
  }

  @Test
  void aKernelWithNoEffectRunsAndCanBeQueried() throws QueryFailedException {
    Kernel kernel =
        new Kernel() {
          @Local final int[] unused = new int[32];
          final int[] absent = null;
          boolean isOn = true;

          @Override
          public void run() {
            if (isOn && absent == null && ofOuterInstance == null) {
              discarded();
            }
          }

          double[] discarded() {
            return new double[1024];
          }
        };
    assertTrue(kernel.getKernelLocalMemSizeInUse(Target.openCl()) >= 128);
    assertTrue(kernel.execute(1).isRunningCL());
  }

  @Test
  void constantTablesMayBeNullEmptyOrLargerThanConstantMemory() {
    class Lookup extends Kernel {
      @Constant int[] table;
      int entries;
      final int[] sums = new int[4];

      @Override
      public void run() {
        for (int i = getGlobalId(); i < entries; i += 4) {
          sums[getGlobalId()] += table[i];
        }
      }
    }
    Lookup kernel = new Lookup();
    kernel.execute(4);
    kernel.table = new int[0];
    kernel.execute(4);
    kernel.entries = 1 << 22;
    kernel.table = IntStream.range(0, kernel.entries).map(i -> i % 4).toArray();
    kernel.execute(4);
    assertArrayEquals(new int[] {0, 1 << 20, 2 << 20, 3 << 20}, kernel.sums);
  }

  @Test
  void nestedArraysOfNarrowTypes() {
    boolean[][][] flags = {{{true, false}}, {{false, false}}};
    byte[][] bytes = {{100, 1}, {-100, 2}};
    short[][][] shorts = {{{300}}, {{-300}}};
    char[][] letters = {{'a'}, {'\uffff'}};
    new Kernel() {
      @Override
      public void run() {
        int i = getGlobalId();
        flags[i][0][1] ^= flags[i][0][0] & bytes[i][0] > 0;
        bytes[i][0] += bytes[i][0];
        shorts[i][0][0] *= shorts[i][0][0];
        letters[i][0]++;
      }
    }.execute(2);
    assertEquals(
        "[[[[true, true]], [[false, false]]], [[-56, 1], [56, 2]], [[[24464]], [[24464]]]]",
        Arrays.deepToString(new Object[] {flags, bytes, shorts}));
    assertArrayEquals(new char[][] {{'b'}, {0}}, letters);
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENCL", "THREAD_POOL"})
  void aLocalArraySizedByADerivedGroup(Target target) {
    Range range = Range.create(600);
    int[] out = new int[600];
    Kernel kernel =
        new Kernel() {
          @Local final int[] tile = new int[range.getLocalSize(0)];

          @Override
          public void run() {
            int sum = 0;
            for (int first = 0; first < getGlobalSize(0); first += getLocalSize(0)) {
              tile[getLocalId()] = first + getLocalId();
              localBarrier();
              for (int value : tile) {
                sum += value;
              }
              localBarrier();
            }
            out[getGlobalId()] = sum;
          }
        };
    target.take(kernel).execute(range);
    assertArrayEquals(IntStream.range(0, 600).map(i -> 599 * 300).toArray(), out);
  }
}
