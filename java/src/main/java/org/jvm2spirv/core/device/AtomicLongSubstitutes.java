package org.jvm2spirv.core.device;

import java.util.concurrent.atomic.AtomicLong;

/** What the compiler compiles for the methods of {@link AtomicLong}, which need the JVM. */
final class AtomicLongSubstitutes {
  private AtomicLongSubstitutes() {}

  static long get(AtomicLong self) {
    return Atomics.update(Atomics.GET, self, 0);
  }

  static void set(AtomicLong self, long value) {
    getAndSet(self, value);
  }

  static void lazySet(AtomicLong self, long value) {
    getAndSet(self, value);
  }

  static long getAndSet(AtomicLong self, long value) {
    return Atomics.update(Atomics.EXCHANGE, self, value);
  }

  static long getAndAdd(AtomicLong self, long value) {
    return Atomics.update(Atomics.ADD, self, value);
  }

  static long addAndGet(AtomicLong self, long value) {
    return getAndAdd(self, value) + value;
  }

  static long getAndIncrement(AtomicLong self) {
    return getAndAdd(self, 1);
  }

  static long getAndDecrement(AtomicLong self) {
    return getAndAdd(self, -1);
  }

  static long incrementAndGet(AtomicLong self) {
    return addAndGet(self, 1);
  }

  static long decrementAndGet(AtomicLong self) {
    return addAndGet(self, -1);
  }

  static long compareAndExchange(AtomicLong self, long expected, long value) {
    return Atomics.compareAndExchange(self, expected, value);
  }

  static boolean compareAndSet(AtomicLong self, long expected, long value) {
    return compareAndExchange(self, expected, value) == expected;
  }

  static boolean weakCompareAndSetVolatile(AtomicLong self, long expected, long value) {
    return compareAndSet(self, expected, value);
  }
}
