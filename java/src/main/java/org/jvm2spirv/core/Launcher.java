package org.jvm2spirv.core;

/**
 * Runs kernel objects on devices, one at a time, on a device queue of its own, and keeps the buffers
 * of the last launch for the next. It is cheap to make, may be used with kernels of any classes, and
 * frees its buffers when it is collected. Compiled kernels are shared between all launchers.
 */
public final class Launcher {
  /** Values of {@link #currentPass()}. */
  public static final int IDLE = -1;

  public static final int PREPARING = -2;

  /**
   * Runs the kernel and waits for it. An exception of the kernel's own is thrown as itself, with a
   * {@link FailedWorkItem} attached.
   *
   * @throws KernelRefusedException if nothing ran
   * @throws LaunchFailedException if the device failed
   */
  public synchronized LaunchProfile run(Object kernel, Launch launch) { throw new KernelRefusedException("no OpenCL"); }

  /**
   * Compiles the kernel for the objects that it holds now, without running it.
   *
   * @throws KernelRefusedException if it does not compile
   */
  public synchronized KernelLimits compile(Object kernel, String method, ComputeDevice device) { throw new KernelRefusedException("no OpenCL"); }

  /** In explicit mode an array is uploaded when first seen or after a put, and comes back by get. */
  public synchronized void setExplicit(boolean explicit) {}

  /** In explicit mode, marks an array of any depth for upload at the next launch. */
  public synchronized void put(Object array) {}

  /** In explicit mode, copies an array of any depth back now, if a launch has written it. */
  public synchronized void get(Object array) {}

  /** Stops the launch in progress after its current pass. Any thread may call it. */
  public void cancel() {}

  /** Whether {@link #cancel()} was called since the last launch returned. */
  public boolean isCancelled() { return false; }

  /** The pass that is running, {@link #PREPARING} or {@link #IDLE}. Any thread may call it. */
  public int currentPass() { return IDLE; }

  /** Frees the buffers and leaves explicit mode. The launcher can be used again. */
  public synchronized void dispose() {}
}
