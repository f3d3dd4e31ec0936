package org.jvm2spirv.core;

import java.util.concurrent.atomic.AtomicBoolean;

/** Decides whether a kernel that a device refused may run on Java threads, and says so. */
public final class Fallback {
  /** The name of the {@link System.Logger} that gets the warnings. */
  public static final String LOGGER = "org.jvm2spirv";

  private static final ClassValue<AtomicBoolean> WARNED =
      new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };

  private Fallback() {}

  /** Whether the settings let kernels fall back. */
  public static boolean isAllowed() {
    return !Setting.FALLBACK.is("never");
  }

  /**
   * Call before falling back. Throws {@code refusal} if that is forbidden, and otherwise warns,
   * once for each class.
   *
   * @param kernelClass the class that the user wrote: the kernel's, or the lambda's
   */
  public static void permit(Class<?> kernelClass, KernelRefusedException refusal) {
    if (!isAllowed()) {
      throw refusal;
    }
    if (WARNED.get(kernelClass).compareAndSet(false, true)) {
      String warning =
          kernelClass.getName() + " falls back from the device to Java:\n" + refusal.getMessage();
      System.getLogger(LOGGER).log(System.Logger.Level.WARNING, warning);
    }
  }
}
