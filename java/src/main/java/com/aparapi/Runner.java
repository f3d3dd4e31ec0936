package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.core.CoreDevices;
import com.aparapi.internal.core.CoreRanges;
import com.aparapi.internal.core.ProfileSteps;
import com.aparapi.internal.kernel.KernelDeviceProfile;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelRunner;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import org.jvm2spirv.core.Fallback;
import org.jvm2spirv.core.KernelLimits;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.Launch;
import org.jvm2spirv.core.LaunchProfile;
import org.jvm2spirv.core.Launcher;
import org.jvm2spirv.core.WorkRange;

/** Executes one kernel object on the first of its devices that takes it. */
final class Runner {
  private static final int IDLE = KernelRunner.PASS_ID_COMPLETED_EXECUTION;
  private static final int PREPARING = KernelRunner.PASS_ID_PREPARING_EXECUTION;

  final DeviceChoice choice;
  volatile boolean autoCleanUp;

  private final Kernel kernel;

  /**
   * Held for each launch, put and get. It is fair, so that a display's thread gets its array while
   * another thread executes in a loop.
   */
  private final Lock turn = new ReentrantLock(true);

  private volatile Launcher launcher;
  private volatile boolean explicit;
  private volatile boolean cancelled;

  /** On an OpenCL device this stays at PREPARING, and the launcher counts the passes. */
  private volatile int pass = IDLE;

  /** The range that {@code execute(int)} made: the program has not seen its group size. */
  private Range ownRange;

  /** Null unless the last execution was on an OpenCL device. */
  private volatile LaunchProfile lastLaunch;

  private long lastStart;

  Runner(Kernel kernel) {
    this.kernel = kernel;
    choice = new DeviceChoice(kernel);
  }

  Runner(Kernel kernel, Runner original) {
    this.kernel = kernel;
    choice = new DeviceChoice(kernel, original.choice);
    explicit = original.explicit;
    autoCleanUp = original.autoCleanUp;
  }

  Range createRange(int size) {
    Device device = choice.preferred();
    boolean isChosenByMode =
        device == JavaDevice.THREAD_POOL && choice.mode() == Kernel.EXECUTION_MODE.JTP;
    ownRange = Range.create(isChosenByMode ? null : device, size);
    return ownRange;
  }

  /** Runs a method of {@code entry}, which is the kernel or a {@link Kernel.Entry} of it. */
  void execute(Object entry, String method, Range range, int passes) {
    long start = System.nanoTime();
    Objects.requireNonNull(method, "the method's name is null");
    WorkRange items = CoreRanges.of(range);
    if (passes < 0) {
      throw new IllegalArgumentException("the number of passes is negative: " + passes);
    }
    Device device;
    lastStart = start;
    lastLaunch = null;
    cancelled = false;
    pass = PREPARING;
    try {
      device = runOnFirstWilling(new Execution(kernel, entry, method, range, items, passes));
    } finally {
      pass = IDLE;
      cancelled = false;
    }
    LaunchProfile launch = lastLaunch;
    KernelDeviceProfile times = profileOf(device);
    times.onExecuted(start, launch == null ? 0 : launch.compileNanos());
    if (Reporting.IS_WANTED) {
      Reporting.executed(kernel, device, times, launch);
    }
    if (autoCleanUp) {
      kernel.cleanUpArrays();
    }
  }

  private Device runOnFirstWilling(Execution execution) {
    List<Device> devices = choice.candidates(execution.range().getDevice());
    KernelRefusedException refusal = choice.shortfall(devices.isEmpty() ? null : devices.get(0));
    if (refusal != null && !devices.isEmpty() && devices.get(0) instanceof OpenCLDevice other) {
      Reporting.warnOfOtherType(kernel, refusal.getMessage(), other);
      refusal = null;
    }
    for (Device device : devices) {
      if (refusal != null) {
        Fallback.permit(kernel.getClass(), refusal);
      }
      if (!(device instanceof OpenCLDevice openCl)) {
        runInJava(execution, device);
        return device;
      }
      try {
        runOnOpenCl(execution, openCl);
        choice.preferences().setFailed(device, false);
        return device;
      } catch (KernelRefusedException e) {
        choice.preferences().setFailed(device, true);
        refusal = refusal == null ? e : refusal;
      }
    }
    throw refusal;
  }

  private void runOnOpenCl(Execution execution, OpenCLDevice device) {
    choice.used(device);
    try {
      launch(execution, execution.items(), device);
    } catch (KernelRefusedException refusal) {
      if (execution.range() != ownRange) {
        throw refusal;
      }
      // The compiled kernel may take smaller groups than its device does.
      int limit =
          launcher()
              .compile(execution.entry(), execution.method(), CoreDevices.resolve(device))
              .maxGroupSize();
      if (ownRange.getWorkGroupSize() <= limit) {
        throw refusal;
      }
      launch(execution, CoreRanges.of(ownRange.deriveGroups(limit)), device);
    }
  }

  private void launch(Execution execution, WorkRange items, OpenCLDevice device) {
    boolean isDerived = execution.range().isLocalIsDerived();
    Launch launch =
        new Launch(
            CoreDevices.resolve(device),
            execution.method(),
            items,
            execution.passes(),
            device.isSharedMemory(),
            isDerived);
    launcher().clearCancel();
    if (cancelled) {
      launcher.cancel();
    }
    turn.lock();
    try {
      lastLaunch = launcher.run(execution.entry(), launch);
    } finally {
      turn.unlock();
    }
  }

  private void runInJava(Execution execution, Device device) {
    choice.used(device);
    if (launcher != null) {
      launcher.flush();
    }
    for (int number = 0; number < execution.passes() && !cancelled; number++) {
      pass = number;
      if (device.getType() == Device.TYPE.ALT) {
        kernel.executeFallbackAlgorithm(execution.range(), number);
      } else {
        JavaPass.run(execution, number, device.getType() == Device.TYPE.SEQ);
      }
    }
  }

  void compile(String method, Device device) throws CompileFailedException {
    if (device == null) {
      throw new CompileFailedException("cannot compile for a null device");
    }
    if (device instanceof OpenCLDevice) {
      long start = System.nanoTime();
      try {
        launcher().compile(kernel, method, CoreDevices.resolve(device));
      } catch (KernelRefusedException e) {
        CompileFailedException failure = new CompileFailedException(e.getMessage());
        failure.initCause(e);
        throw failure;
      }
      profileOf(device).onCompiled(System.nanoTime() - start);
    }
  }

  KernelLimits limits(Device device) throws QueryFailedException {
    if (device == null) {
      throw new QueryFailedException("cannot ask a null device");
    }
    if (!(device instanceof OpenCLDevice)) {
      return new KernelLimits(device.getMaxWorkGroupSize(), 1, 0, 0, false);
    }
    try {
      KernelLimits limits = launcher().compile(kernel, "run", CoreDevices.resolve(device));
      // A driver does not count local arrays that are passed as arguments.
      long localBytes =
          Math.max(
              limits.localMemoryBytes(), KernelFields.of(kernel.getClass()).localBytes(kernel));
      return new KernelLimits(
          limits.maxGroupSize(),
          limits.preferredGroupMultiple(),
          localBytes,
          limits.privateMemoryBytes(),
          limits.observesGroup());
    } catch (KernelRefusedException e) {
      throw new QueryFailedException(e.getMessage(), e);
    }
  }

  void cancel() {
    cancelled = true;
    if (launcher != null) {
      launcher.cancel();
    }
  }

  boolean isCancelled() {
    return cancelled;
  }

  int currentPass() {
    int own = pass;
    Launcher onDevice = launcher;
    return own == PREPARING && onDevice != null && onDevice.currentPass() >= 0
        ? onDevice.currentPass()
        : own;
  }

  void setExplicit(boolean explicit) {
    this.explicit = explicit;
    if (launcher != null) {
      launcher.setExplicit(explicit);
    }
  }

  boolean isExplicit() {
    return explicit;
  }

  void put(Object array) {
    transfer(Launcher::put, array);
  }

  void get(Object array) {
    transfer(Launcher::get, array);
  }

  private void transfer(BiConsumer<Launcher, Object> direction, Object array) {
    if (explicit && launcher != null && array != null) {
      turn.lock();
      try {
        direction.accept(launcher, array);
      } finally {
        turn.unlock();
      }
    }
  }

  List<ProfileInfo> profileInfo() {
    LaunchProfile launch = lastLaunch;
    return explicit && launch != null ? ProfileSteps.of(launch, lastStart) : null;
  }

  void cleanUpArrays() {
    if (lastLaunch != null) {
      KernelFields.of(kernel.getClass()).shrinkArrays(kernel, launcher::usedField);
    }
  }

  void dispose() {
    explicit = false;
    lastLaunch = null;
    if (launcher != null) {
      launcher.dispose();
    }
  }

  /** Made late: the copies on Java threads, and kernels that stay in Java, need none. */
  private Launcher launcher() {
    synchronized (kernel) {
      if (launcher == null) {
        Launcher made = new Launcher();
        made.setExplicit(explicit);
        made.setTimed(Config.enableProfiling || Config.enableProfilingCSV);
        launcher = made;
      }
      return launcher;
    }
  }

  private KernelDeviceProfile profileOf(Device device) {
    return KernelManager.instance().getProfile(kernel.getClass()).use(device);
  }
}
