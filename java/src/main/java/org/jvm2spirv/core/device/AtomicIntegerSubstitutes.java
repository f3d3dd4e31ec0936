package org.jvm2spirv.core.device;

import java.util.concurrent.atomic.AtomicInteger;

/** What the compiler compiles for the methods of {@link AtomicInteger}, which need the JVM. */
final class AtomicIntegerSubstitutes {
  private AtomicIntegerSubstitutes() {}

  static int get(AtomicInteger self) {
    return Atomics.update(Atomics.GET, self, 0);
  }

  static void set(AtomicInteger self, int value) {
    getAndSet(self, value);
  }

  static void lazySet(AtomicInteger self, int value) {
    getAndSet(self, value);
  }

  static int getAndSet(AtomicInteger self, int value) {
    return Atomics.update(Atomics.EXCHANGE, self, value);
  }

  static int getAndAdd(AtomicInteger self, int value) {
    return Atomics.update(Atomics.ADD, self, value);
  }

  static int addAndGet(AtomicInteger self, int value) {
    return getAndAdd(self, value) + value;
  }

  static int getAndIncrement(AtomicInteger self) {
    return getAndAdd(self, 1);
  }

  static int getAndDecrement(AtomicInteger self) {
    return getAndAdd(self, -1);
  }

  static int incrementAndGet(AtomicInteger self) {
    return addAndGet(self, 1);
  }

  static int decrementAndGet(AtomicInteger self) {
    return addAndGet(self, -1);
  }

  static int compareAndExchange(AtomicInteger self, int expected, int value) {
    return Atomics.compareAndExchange(self, expected, value);
  }

  static boolean compareAndSet(AtomicInteger self, int expected, int value) {
    return compareAndExchange(self, expected, value) == expected;
  }

  static boolean weakCompareAndSetVolatile(AtomicInteger self, int expected, int value) {
    return compareAndSet(self, expected, value);
  }
}
