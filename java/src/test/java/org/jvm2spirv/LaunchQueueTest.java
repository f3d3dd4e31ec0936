package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LaunchQueueTest {
  private static IntConsumer appendQuotient(int[] a, int divisor) {
    return i -> a[i] = a[i] * 10 + 12 / divisor;
  }

  @OnEachDevice
  void workIsOrderedAndAnExceptionComesThroughItsFuture(Accelerator gpu) {
    int[] a = new int[3];
    gpu.range(3).forEachAsync(appendQuotient(a, 2));
    CompletableFuture<Profile> failed = gpu.range(3).forEachAsync(appendQuotient(a, 0));
    gpu.range(3).forEachAsync(appendQuotient(a, 3));
    assertArrayEquals(new int[] {64, 64, 64}, gpu.queue().call(a::clone).join());
    assertInstanceOf(
        ArithmeticException.class,
        assertThrows(CompletionException.class, failed::join).getCause());
  }

  @Test
  void severalDevicesAndQueuesWorkAtOnce() {
    List<Accelerator> devices = new ArrayList<>(Accelerator.all());
    devices.add(Accelerator.threads());
    assertTrue(devices.get(0).isOpenCl());
    List<int[]> arrays = new ArrayList<>();
    for (Accelerator gpu : devices) {
      for (int q = 0; q < 3; q++) {
        int[] a = new int[1000];
        arrays.add(a);
        LaunchQueue queue = gpu.newQueue();
        queue.run(() -> gpu.range(a.length).forEach(appendQuotient(a, 4)));
        queue.run(() -> gpu.range(a.length).forEach(appendQuotient(a, 6)));
      }
    }
    devices.forEach(Accelerator::close);
    for (int[] a : arrays) {
      assertEquals(List.of(32), Arrays.stream(a).distinct().boxed().toList());
    }
  }

  @Test
  void theQueuesOwnThreadCanJoinLaterWork() throws Exception {
    LaunchQueue queue = Accelerator.threads().newQueue();
    List<Integer> order = new ArrayList<>();
    CompletableFuture<Void> gate = new CompletableFuture<>();
    CompletableFuture<Integer> fromCallback =
        queue.run(gate::join).thenApply(done -> queue.call(order::size).thenApply(n -> -n).join());
    queue.run(() -> order.add(1));
    gate.complete(null);
    assertEquals(-1, fromCallback.get(30, TimeUnit.SECONDS));
    assertEquals(7, queue.call(() -> queue.call(() -> 7).join()).get(30, TimeUnit.SECONDS));
  }

  @Test
  void queuesOverlapAndCancelledWorkIsDropped() {
    AtomicBoolean ran = new AtomicBoolean();
    try (Accelerator gpu = Accelerator.threads()) {
      CompletableFuture<Void> gate = new CompletableFuture<>();
      gpu.queue().run(gate::join);
      gpu.queue().run(() -> ran.set(true)).cancel(false);
      gpu.newQueue().run(() -> gate.complete(null));
    }
    assertFalse(ran.get());
  }

  @Test
  void aQueueCanCloseItsOwnAccelerator() {
    Accelerator gpu = Accelerator.threads();
    gpu.queue().run(gpu::close).join();
    assertThrows(IllegalStateException.class, () -> gpu.range(1).forEachAsync(i -> {}));
  }
}
