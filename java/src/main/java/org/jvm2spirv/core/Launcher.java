package org.jvm2spirv.core;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.function.IntPredicate;
import org.jvm2spirv.core.binding.Binding;
import org.jvm2spirv.core.binding.Bindings;
import org.jvm2spirv.core.binding.ExplicitTransfers;
import org.jvm2spirv.core.jni.NativeException;
import org.jvm2spirv.core.jni.Outcome;
import org.jvm2spirv.core.jni.Program;
import org.jvm2spirv.core.variants.Target;
import org.jvm2spirv.core.variants.Variant;

/**
 * Runs kernel objects on devices, one at a time, and keeps the buffers of its last launches for the
 * next. It is cheap to make, may be used with kernels of any classes, and frees its buffers when it
 * is collected. Compiled kernels are shared between all launchers.
 */
public final class Launcher {
  /** What {@link #currentPass()} gives outside a launch. */
  public static final int IDLE = -1;

  /** What {@link #currentPass()} gives before the first pass. */
  public static final int PREPARING = -2;

  private static final Outcome NO_PASSES = new Outcome(null, null, false, 0, 0, 0, 0, 0, 0, false);

  /** The part of a launcher that other threads may use during a launch. */
  private static final class Progress implements IntPredicate {
    volatile int pass = IDLE;
    volatile boolean cancelled;

    @Override
    public boolean test(int nextPass) {
      if (cancelled && nextPass > 0) {
        return false;
      }
      pass = nextPass;
      return true;
    }
  }

  private final Bindings bindings = new Bindings();
  private final Progress progress = new Progress();
  private Target target;
  private WeakReference<Variant> lastVariant;
  private boolean timed;

  /** Null outside explicit mode. */
  private ExplicitTransfers explicit;

  /**
   * Runs the kernel and waits for it. An exception of the kernel's own is thrown as itself, with a
   * {@link FailedWorkItem} attached.
   *
   * @throws KernelRefusedException if nothing ran
   * @throws LaunchFailedException if the device failed
   */
  public synchronized LaunchProfile run(Object kernel, Launch launch) {
    long start = System.nanoTime();
    progress.pass = PREPARING;
    Binding binding = null;
    try {
      binding = take(kernel, launch.method(), launch.device());
      binding.variant().touch(start);
      Outcome outcome =
          launch.passes() == 0
              ? NO_PASSES
              : binding.run(launch, transfers(launch), progress, timed);
      return new LaunchProfile(
          bindings.compileNanos(),
          launch.passes() == 0 ? 0 : binding.marshalNanos(),
          outcome.uploadNanos(),
          outcome.kernelNanos(),
          outcome.downloadNanos(),
          System.nanoTime() - start,
          outcome.bytesUploaded(),
          outcome.bytesDownloaded());
    } finally {
      if (binding != null) {
        binding.release();
      }
      progress.cancelled = false;
      progress.pass = IDLE;
    }
  }

  /**
   * Compiles the kernel for the objects that it holds now, without running it.
   *
   * @throws KernelRefusedException if it does not compile
   */
  public synchronized KernelLimits compile(Object kernel, String method, ComputeDevice device) {
    Binding binding = take(kernel, method, device);
    binding.release();
    Program.Limits limits = binding.variant().program().limits();
    return new KernelLimits(
        limits.maxGroupSize(),
        limits.preferredGroupMultiple(),
        limits.localMemoryBytes(),
        limits.privateMemoryBytes(),
        binding.variant().observesGroup());
  }

  /** Whether the kernel that was last run or compiled follows this reference field. */
  public synchronized boolean usedField(Field field) {
    Variant variant = lastVariant == null ? null : lastVariant.get();
    return variant != null && variant.shape().reads(field);
  }

  /** Whether to take a kernel's time from the device's events, which costs some microseconds. */
  public synchronized void setTimed(boolean timed) {
    this.timed = timed;
  }

  /**
   * In explicit mode an array is uploaded when first seen or after a put, and comes back by get. A
   * nested array is copied both ways on each launch until it is first put. A device that works in
   * the arrays themselves ignores the mode. Leaving it brings back the results that were not got.
   */
  public synchronized void setExplicit(boolean wanted) {
    if (!wanted) {
      flush();
      explicit = null;
    } else if (explicit == null) {
      explicit = new ExplicitTransfers();
    }
  }

  /** In explicit mode, marks an array of any depth for upload at the next launch. */
  public synchronized void put(Object array) {
    if (explicit != null) {
      explicit.put(array);
    }
  }

  /** In explicit mode, copies an array of any depth back now, if a launch has written it. */
  public synchronized void get(Object array) {
    try {
      if (explicit != null) {
        explicit.get(array);
      }
    } catch (NativeException e) {
      throw resultsLost(e);
    }
  }

  /**
   * In explicit mode, brings back the results that were not got, and forgets the device's copies.
   */
  public synchronized void flush() {
    try {
      if (explicit != null) {
        explicit.flush();
      }
    } catch (NativeException e) {
      throw resultsLost(e);
    }
  }

  /** Stops the launch in progress after its current pass. Any thread may call it. */
  public void cancel() {
    progress.cancelled = true;
  }

  /** Withdraws a {@link #cancel()} that came when there was no launch. */
  public void clearCancel() {
    progress.cancelled = false;
  }

  /** Whether {@link #cancel()} was called since the last launch returned. */
  public boolean isCancelled() {
    return progress.cancelled;
  }

  /** The pass that is running, {@link #PREPARING} or {@link #IDLE}. Any thread may call it. */
  public int currentPass() {
    return progress.pass;
  }

  /** Frees the buffers and leaves explicit mode. The launcher can be used again. */
  public synchronized void dispose() {
    if (explicit != null) {
      explicit.discard();
      explicit = null;
    }
    bindings.clear();
  }

  private Binding take(Object kernel, String method, ComputeDevice device) {
    if (!device.isUsable()) {
      throw new KernelRefusedException(device + " cannot run kernels: " + device.problem());
    }
    target = Target.of(method, device, target);
    Binding binding;
    try {
      binding = bindings.take(kernel, target);
    } catch (NativeException e) {
      throw resultsLost(e);
    }
    if (lastVariant == null || !lastVariant.refersTo(binding.variant())) {
      lastVariant = new WeakReference<>(binding.variant());
    }
    return binding;
  }

  private ExplicitTransfers transfers(Launch launch) {
    if (explicit != null && launch.inPlace() && launch.device().driver().sharesMemory()) {
      flush();
      return null;
    }
    return explicit;
  }

  private static LaunchFailedException resultsLost(NativeException cause) {
    return new LaunchFailedException(
        "results that were on the device did not all come back: " + cause.getMessage(), cause);
  }
}
