package org.jvm2spirv.core.tables;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlocksTest {
  @Test
  void visitsEachIndexOnceInAlignedBlocks() {
    int[] visits = new int[1000];
    Blocks.forEach(
        13,
        997,
        8,
        (from, to) -> {
          assertEquals(from / 8, (to - 1) / 8);
          IntStream.range((int) from, (int) to).forEach(i -> visits[i]++);
        });
    assertArrayEquals(
        IntStream.range(0, 1000).map(i -> i >= 13 && i < 997 ? 1 : 0).toArray(), visits);
  }

  @Test
  void passesOnAnException() {
    assertThrows(
        ArithmeticException.class,
        () -> Blocks.forEach(0, 1000, 8, (from, to) -> Math.floorDiv(1, from - 800)));
  }

  @Test
  void finishesWhileTheCommonPoolIsBlocked() {
    Semaphore gate = new Semaphore(0);
    int threads = ForkJoinPool.getCommonPoolParallelism();
    for (int i = 0; i < threads; i++) {
      ForkJoinPool.commonPool().execute(gate::acquireUninterruptibly);
    }
    AtomicLong total = new AtomicLong();
    try {
      Blocks.forEach(0, 1000, 8, (from, to) -> total.addAndGet(to - from));
    } finally {
      gate.release(threads);
    }
    assertEquals(1000, total.get());
  }
}
