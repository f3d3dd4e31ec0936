package org.jvm2spirv.core.threads;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.WorkRange;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JavaThreadsTest {
  /** Some groups wait and others do not, and in those that do the first items may end early. */
  @Test
  void everyItemRunsOnceAndSeesItsGroupAtEachBarrier() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      int[] group = random.ints(3, 1, 4).toArray();
      int[] size = {
        group[0] * (1 + random.nextInt(40)),
        group[1] * (1 + random.nextInt(2)),
        group[2] * (1 + random.nextInt(2))
      };
      int members = group[0] * group[1] * group[2];
      int leavers = random.nextInt(members);
      AtomicIntegerArray visits = new AtomicIntegerArray(size[0] * size[1] * size[2]);
      JavaThreads.run(
          WorkRange.of(size[0], size[1], size[2]).inGroups(group[0], group[1], group[2]),
          item ->
              () -> {
                visits.incrementAndGet(
                    (item.globalId(2) * size[1] + item.globalId(1)) * size[0] + item.globalId(0));
                if (item.groupId(0) % 3 != 0 && item.indexInGroup() >= leavers) {
                  exchangeRounds(item, members, leavers);
                }
              });
      for (int i = 0; i < visits.length(); i++) {
        assertEquals(1, visits.get(i), "trial " + trial + ", item " + i);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 8, 63})
  void aFailureEndsTheItemsThatWaitForIt(int culprit) {
    RuntimeException failure = new IllegalStateException();
    AtomicInteger running = new AtomicInteger();
    Throwable thrown =
        assertThrows(
            IllegalStateException.class,
            () ->
                JavaThreads.run(
                    WorkRange.of(64).inGroups(8, 1, 1),
                    item ->
                        () -> {
                          running.incrementAndGet();
                          try {
                            // The culprit's group would wait for ever.
                            do {
                              item.barrier();
                              if (item.globalId(0) == culprit) {
                                throw failure;
                              }
                            } while (item.groupId(0) == culprit / 8);
                          } finally {
                            running.decrementAndGet();
                          }
                        }));
    assertSame(failure, thrown);
    assertArrayEquals(new int[] {culprit}, FailedWorkItem.of(thrown));
    assertEquals(0, running.get());
  }

  @Test
  void aCheckedExceptionComesOutAsItself() {
    assertThrows(
        IOException.class,
        () -> JavaThreads.run(WorkRange.of(4, 4), item -> () -> sneak(new IOException())));
  }

  @Test
  void anInterruptNeitherStopsALaunchNorIsLost() {
    AtomicInteger passed = new AtomicInteger();
    Thread.currentThread().interrupt();
    JavaThreads.run(
        WorkRange.of(16).inGroups(4, 1, 1),
        item ->
            () -> {
              item.barrier();
              passed.incrementAndGet();
            });
    assertTrue(Thread.interrupted());
    assertEquals(16, passed.get());
  }

  @Test
  void inOrderMeansInOrder() {
    List<Integer> order = new ArrayList<>();
    JavaThreads.runInOrder(
        WorkRange.of(3, 2), item -> () -> order.add(item.globalId(1) * 10 + item.globalId(0)));
    assertEquals(List.of(0, 1, 2, 10, 11, 12), order);
  }

  @Test
  void onlyBarriersLimitTheGroup() {
    int size = JavaThreads.MAX_GROUP_SIZE + 1;
    WorkRange range = WorkRange.of(size).inGroups(size, 1, 1);
    AtomicInteger count = new AtomicInteger();
    JavaThreads.run(range, item -> count::incrementAndGet);
    assertEquals(size, count.get());
    String message =
        assertThrows(
                IllegalArgumentException.class, () -> JavaThreads.run(range, item -> item::barrier))
            .getMessage();
    assertTrue(message.contains(String.valueOf(JavaThreads.MAX_GROUP_SIZE)), message);
  }

  private static void exchangeRounds(WorkItem item, int members, int leavers) {
    int[] marks = item.local("marks", () -> new int[members]);
    for (int round = 0; round < 3; round++) {
      int mark = ((item.groupId(2) * 2 + item.groupId(1)) * 64 + item.groupId(0)) * 3 + round;
      marks[item.indexInGroup()] = mark;
      item.barrier();
      for (int member = leavers; member < members; member++) {
        assertEquals(mark, marks[member]);
      }
      item.barrier();
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void sneak(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
