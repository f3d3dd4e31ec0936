package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.kernel.IKernelBarrier;
import com.aparapi.internal.kernel.KernelDeviceProfile;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelProfile;
import com.aparapi.internal.kernel.KernelRunner;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jvm2spirv.core.device.Atomics;
import org.jvm2spirv.core.device.DeviceMath;
import org.jvm2spirv.core.device.Intrinsics;

/**
 * A computation whose {@link #run} is called once for each work-item of a {@link Range}.
 *
 * <pre>{@code
 * new Kernel() {
 *   public void run() {
 *     int i = getGlobalId();
 *     sum[i] = a[i] + b[i];
 *   }
 * }.execute(sum.length);
 * }</pre>
 *
 * <p>Fields are read afresh at each execution. A write to one of the kernel's own fields stays with
 * the work-item; all other writes reach the caller.
 */
public abstract class Kernel implements Cloneable {
  /** A field whose name ends in this is {@link Local}. */
  public static final String LOCAL_SUFFIX = "_$local$";

  /** A field whose name ends in this is {@link Constant}. */
  public static final String CONSTANT_SUFFIX = "_$constant$";

  /** A field whose name ends in this and a size is in the {@link PrivateMemorySpace}. */
  public static final String PRIVATE_SUFFIX = "_$private$";

  /** Each work-group has its own array of this one's size. Contents are not copied in or out. */
  @Retention(RetentionPolicy.RUNTIME)
  public @interface Local {}

  /** The kernel only reads this array, so it may go to the device's constant memory. */
  @Retention(RetentionPolicy.RUNTIME)
  public @interface Constant {}

  /** Each work-item has its own array. Contents are not copied in or out. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.FIELD)
  public @interface PrivateMemorySpace {
    /** The number of elements, which the Java array must not exceed. */
    int value();
  }

  /**
   * A device leaves out the calls that do not use this method's result; this field stays on the
   * host.
   */
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.FIELD})
  public @interface NoCL {}

  /** On a device, calls to this method go to an OpenCL built-in function. */
  @Retention(RetentionPolicy.RUNTIME)
  protected @interface OpenCLMapping {
    /** The function's name. */
    String mapTo() default "";

    boolean atomic32() default false;

    boolean atomic64() default false;
  }

  /** Accepted for compatibility; it has no effect. */
  @Retention(RetentionPolicy.RUNTIME)
  protected @interface OpenCLDelegate {}

  /** The older way to choose a device: by its type. {@code AUTO} leaves it to the preferences. */
  @SuppressWarnings("checkstyle:TypeName")
  public enum EXECUTION_MODE {
    AUTO,
    NONE,
    GPU,
    CPU,
    JTP,
    SEQ,
    ACC;

    public boolean isOpenCL() {
      return this == GPU || this == CPU || this == ACC;
    }
  }

  /** A further entry point, which shares the kernel's fields and ids. */
  public abstract class Entry {
    public Entry() {}

    /** The work of one work-item. */
    public abstract void run();

    /** Runs {@link #run} over the range. */
    public Kernel execute(Range range) {
      synchronized (Kernel.this) {
        runner.execute(this, "run", range, 1);
      }
      return Kernel.this;
    }
  }

  /**
   * The position of a work-item that runs in Java. A program may set it and call {@link Kernel#run}
   * itself.
   */
  public final class KernelState {
    private int[] globalIds = new int[3];
    private int[] localIds = new int[3];
    private int[] groupIds = new int[3];
    private Range range;
    private int passId;
    private volatile IKernelBarrier localBarrier;
    private boolean setByHand;

    /** Set if this is the state of a copy that a Java device runs. */
    KernelCopy copy;

    protected KernelState() {}

    protected KernelState(KernelState other) {
      globalIds = other.globalIds.clone();
      localIds = other.localIds.clone();
      groupIds = other.groupIds.clone();
      range = other.range;
      passId = other.passId;
      localBarrier = other.localBarrier;
      setByHand = other.setByHand;
    }

    public int[] getGlobalIds() {
      return running() == null ? globalIds : new int[] {globalId(0), globalId(1), globalId(2)};
    }

    public void setGlobalIds(int[] ids) {
      globalIds = ids;
      setByHand = true;
    }

    public void setGlobalId(int dimension, int id) {
      globalIds[dimension] = id;
      setByHand = true;
    }

    public int[] getLocalIds() {
      return running() == null ? localIds : new int[] {localId(0), localId(1), localId(2)};
    }

    public void setLocalIds(int[] ids) {
      localIds = ids;
      setByHand = true;
    }

    public void setLocalId(int dimension, int id) {
      localIds[dimension] = id;
      setByHand = true;
    }

    public int[] getGroupIds() {
      return running() == null ? groupIds : new int[] {groupId(0), groupId(1), groupId(2)};
    }

    public void setGroupIds(int[] ids) {
      groupIds = ids;
      setByHand = true;
    }

    public void setGroupId(int dimension, int id) {
      groupIds[dimension] = id;
      setByHand = true;
    }

    public Range getRange() {
      KernelCopy running = running();
      return running == null ? range : running.range;
    }

    public void setRange(Range range) {
      this.range = range;
    }

    public int getPassId() {
      KernelCopy running = running();
      return running == null ? passId : running.pass;
    }

    public void setPassId(int passId) {
      this.passId = passId;
    }

    public IKernelBarrier getLocalBarrier() {
      return localBarrier;
    }

    public void setLocalBarrier(IKernelBarrier barrier) {
      localBarrier = barrier;
    }

    public void disableLocalBarrier() {
      IKernelBarrier barrier = localBarrier;
      localBarrier = null;
      if (barrier != null) {
        barrier.cancelBarrier();
      }
    }

    /** Waits for the group on a Java device, and otherwise on the barrier that was set, if any. */
    public void awaitOnLocalBarrier() {
      KernelCopy running = running();
      IKernelBarrier barrier = localBarrier;
      if (running != null) {
        running.barrier();
      } else if (barrier != null) {
        try {
          ForkJoinPool.managedBlock(barrier);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new AparapiBrokenBarrierException("interrupted at a barrier", e);
        }
      }
    }

    public String describe() {
      return String.format(
          "pass %d, group %s, global id %s, local id %s",
          getPassId(),
          Arrays.toString(getGroupIds()),
          Arrays.toString(getGlobalIds()),
          Arrays.toString(getLocalIds()));
    }

    private int globalId(int dimension) {
      KernelCopy running = running();
      return running == null ? globalIds[dimension] : running.item.globalId(dimension);
    }

    private int localId(int dimension) {
      return running() == null ? localIds[dimension] : globalId(dimension) % localSize(dimension);
    }

    private int groupId(int dimension) {
      return running() == null ? groupIds[dimension] : globalId(dimension) / localSize(dimension);
    }

    private int globalSize(int dimension) {
      KernelCopy running = running();
      return running == null ? range.getGlobalSize(dimension) : running.item.globalSize(dimension);
    }

    private int localSize(int dimension) {
      KernelCopy running = running();
      return running == null ? range.getLocalSize(dimension) : running.localSizes[dimension];
    }

    private int groupCount(int dimension) {
      return globalSize(dimension) / localSize(dimension);
    }

    /** A lambda or inner object of the kernel asks the original, not the copy that is running. */
    private KernelCopy running() {
      return copy != null || setByHand ? copy : KernelCopy.onThisThread();
    }
  }

  // Not final, since a clone gets its own.
  KernelState state;
  Runner runner;

  @SuppressWarnings("this-escape")
  public Kernel() {
    state = new KernelState();
    runner = new Runner(this);
  }

  /** The work of one work-item. */
  public abstract void run();

  // Executing. On an OpenCL or the sequential device an exception of the kernel's comes out as
  // itself; on the thread pool it is the cause of an AparapiKernelFailedException.

  public synchronized Kernel execute(int size) {
    return execute(size, 1);
  }

  public synchronized Kernel execute(int size, int passes) {
    return execute(createRange(size), passes);
  }

  public synchronized Kernel execute(Range range) {
    return execute(range, 1);
  }

  public synchronized Kernel execute(Range range, int passes) {
    return execute("run", range, passes);
  }

  public synchronized Kernel execute(String method, Range range) {
    return execute(method, range, 1);
  }

  /**
   * Calls the method, which has no parameters, for each work-item of the range in each pass, and
   * waits.
   */
  public synchronized Kernel execute(String method, Range range, int passes) {
    runner.execute(this, method, range, passes);
    return this;
  }

  /** The range of {@link #execute(int)}. */
  protected Range createRange(int size) {
    return runner.createRange(size);
  }

  public synchronized Kernel compile(Device device) throws CompileFailedException {
    return compile("run", device);
  }

  /** Compiles the method ahead of its first execution. A Java device needs nothing. */
  public synchronized Kernel compile(String method, Device device) throws CompileFailedException {
    runner.compile(method, device);
    return this;
  }

  /** Stops the execution in progress after its current pass. Any thread may call it. */
  public void cancelMultiPass() {
    runner.cancel();
  }

  /** One of the {@code CANCEL_STATUS} values of {@link KernelRunner}. */
  public int getCancelState() {
    return runner.isCancelled()
        ? KernelRunner.CANCEL_STATUS_TRUE
        : KernelRunner.CANCEL_STATUS_FALSE;
  }

  /** The pass that is running, or one of the {@code PASS_ID} values of {@link KernelRunner}. */
  public int getCurrentPass() {
    return runner.currentPass();
  }

  public boolean isExecuting() {
    return getCurrentPass() != KernelRunner.PASS_ID_COMPLETED_EXECUTION;
  }

  // Choosing a device.

  /** Where the kernel last ran, or else where it will try first. */
  public final Device getTargetDevice() {
    return runner.choice.target();
  }

  public boolean isRunningCL() {
    return getTargetDevice() instanceof OpenCLDevice;
  }

  /** Override to keep the kernel off some of the preferred devices. */
  public boolean isAllowDevice(Device device) {
    return true;
  }

  /** Override, with {@link #executeFallbackAlgorithm}, to replace the thread pool. */
  public boolean hasFallbackAlgorithm() {
    return false;
  }

  /** Does the work of a whole pass in plain Java. */
  public void executeFallbackAlgorithm(Range range, int passId) {}

  /** {@code AUTO} if no mode is set; otherwise the mode that was set, or that was last used. */
  public EXECUTION_MODE getExecutionMode() {
    return runner.choice.mode();
  }

  public void setExecutionMode(EXECUTION_MODE mode) {
    runner.choice.setMode(mode, true);
  }

  /** Makes {@code execute} throw if no device of that mode can run the kernel. */
  public void setExecutionModeWithoutFallback(EXECUTION_MODE mode) {
    runner.choice.setMode(mode, false);
  }

  public void setFallbackExecutionMode() {
    setExecutionMode(EXECUTION_MODE.JTP);
  }

  /** Adds modes to try after the current one. */
  public void addExecutionModes(EXECUTION_MODE... modes) {
    runner.choice.addModes(modes);
  }

  public boolean hasNextExecutionMode() {
    return runner.choice.hasNextMode();
  }

  public void tryNextExecutionMode() {
    runner.choice.nextMode();
  }

  // What the compiled kernel needs. Each query compiles the kernel if need be.

  public long getKernelMinimumPrivateMemSizeInUsePerWorkItem(Device device)
      throws QueryFailedException {
    return runner.limits(device).privateMemoryBytes();
  }

  public long getKernelLocalMemSizeInUse(Device device) throws QueryFailedException {
    return runner.limits(device).localMemoryBytes();
  }

  public int getKernelPreferredWorkGroupSizeMultiple(Device device) throws QueryFailedException {
    return runner.limits(device).preferredGroupMultiple();
  }

  public int getKernelMaxWorkGroupSize(Device device) throws QueryFailedException {
    return runner.limits(device).maxGroupSize();
  }

  /** Three zeros: a kernel is never compiled for just one group size. */
  public int[] getKernelCompileWorkGroupSize(Device device) throws QueryFailedException {
    runner.limits(device);
    return new int[3];
  }

  // Times, in milliseconds. They are kept for the kernel's class, not for each instance.

  /** Sets the one observer of the kernel's class; null removes it. */
  public void registerProfileReportObserver(IProfileReportObserver observer) {
    profile().setReportObserver(observer);
  }

  /** Null while an observer is registered, and for a device that the class has not used. */
  public WeakReference<ProfileReport> getProfileReportLastThread(Device device) {
    KernelDeviceProfile times = unobservedProfile(device);
    return times == null ? null : times.getReportLastThread();
  }

  /** Null while an observer is registered, and for a device that the class has not used. */
  public WeakReference<ProfileReport> getProfileReportCurrentThread(Device device) {
    KernelDeviceProfile times = unobservedProfile(device);
    return times == null ? null : times.getReportCurrentThread();
  }

  /** The whole of the last execution, compiling included; NaN before the first. */
  public double getExecutionTime() {
    return profile().getLastExecutionTime();
  }

  /** The part of the last execution that went to compiling; NaN before the first. */
  public double getConversionTime() {
    return profile().getLastConversionTime();
  }

  public double getAccumulatedExecutionTime() {
    return profile().getAccumulatedTotalTime();
  }

  /** NaN for a device that the class has not used. */
  public double getAccumulatedExecutionTimeCurrentThread(Device device) {
    KernelDeviceProfile times = profile().getDeviceProfile(device);
    return times == null ? Double.NaN : times.getCumulativeElapsedTimeAllCurrentThread();
  }

  /** NaN for a device that the class has not used. */
  public double getAccumulatedExecutionTimeAllThreads(Device device) {
    KernelDeviceProfile times = profile().getDeviceProfile(device);
    return times == null ? Double.NaN : times.getCumulativeElapsedTimeAllGlobal();
  }

  /** The steps of the last execution; null unless it was explicit and on an OpenCL device. */
  public List<ProfileInfo> getProfileInfo() {
    return runner.profileInfo();
  }

  private KernelProfile profile() {
    return KernelManager.instance().getProfile(getClass());
  }

  private KernelDeviceProfile unobservedProfile(Device device) {
    return profile().getReportObserver() == null ? profile().getDeviceProfile(device) : null;
  }

  // The life cycle.

  /** A shallow copy with the same settings, and with no buffers on any device. */
  @Override
  public Kernel clone() {
    Kernel copy = shallowCopy();
    copy.state = copy.new KernelState(state);
    copy.runner = new Runner(copy, runner);
    return copy;
  }

  final Kernel shallowCopy() {
    try {
      return (Kernel) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError("a Kernel is Cloneable", e);
    }
  }

  /** Frees the device's buffers and leaves explicit mode. The kernel can be executed again. */
  public synchronized void dispose() {
    runner.dispose();
  }

  /**
   * Replaces each array that the kernel last used, if its field is not final, by one of length 1.
   */
  public synchronized void cleanUpArrays() {
    runner.cleanUpArrays();
  }

  public boolean isAutoCleanUpArrays() {
    return runner.autoCleanUp;
  }

  /** Makes each execution end with {@link #cleanUpArrays}. */
  public void setAutoCleanUpArrays(boolean autoCleanUp) {
    runner.autoCleanUp = autoCleanUp;
  }

  public KernelState getKernelState() {
    return state;
  }

  /** Has no effect: a compiled kernel is only ever reused for the same bytecode. */
  public static void invalidateCaches() {}

  @Override
  public String toString() {
    String name = getClass().getSimpleName();
    return (name.isEmpty() ? getClass().getName() : name) + ", " + runner.choice;
  }

  // Explicit transfers. An array goes to the device at its first use and at the first execution
  // after a put, and comes back at a get. Outside explicit mode put and get do nothing.

  public void setExplicit(boolean explicit) {
    runner.setExplicit(explicit);
  }

  public boolean isExplicit() {
    return runner.isExplicit();
  }

  public Kernel put(boolean[] array) {
    return upload(array);
  }

  public Kernel put(boolean[][] array) {
    return upload(array);
  }

  public Kernel put(boolean[][][] array) {
    return upload(array);
  }

  public Kernel put(byte[] array) {
    return upload(array);
  }

  public Kernel put(byte[][] array) {
    return upload(array);
  }

  public Kernel put(byte[][][] array) {
    return upload(array);
  }

  public Kernel put(char[] array) {
    return upload(array);
  }

  public Kernel put(char[][] array) {
    return upload(array);
  }

  public Kernel put(char[][][] array) {
    return upload(array);
  }

  public Kernel put(int[] array) {
    return upload(array);
  }

  public Kernel put(int[][] array) {
    return upload(array);
  }

  public Kernel put(int[][][] array) {
    return upload(array);
  }

  public Kernel put(long[] array) {
    return upload(array);
  }

  public Kernel put(long[][] array) {
    return upload(array);
  }

  public Kernel put(long[][][] array) {
    return upload(array);
  }

  public Kernel put(float[] array) {
    return upload(array);
  }

  public Kernel put(float[][] array) {
    return upload(array);
  }

  public Kernel put(float[][][] array) {
    return upload(array);
  }

  public Kernel put(double[] array) {
    return upload(array);
  }

  public Kernel put(double[][] array) {
    return upload(array);
  }

  public Kernel put(double[][][] array) {
    return upload(array);
  }

  public Kernel get(boolean[] array) {
    return download(array);
  }

  public Kernel get(boolean[][] array) {
    return download(array);
  }

  public Kernel get(boolean[][][] array) {
    return download(array);
  }

  public Kernel get(byte[] array) {
    return download(array);
  }

  public Kernel get(byte[][] array) {
    return download(array);
  }

  public Kernel get(byte[][][] array) {
    return download(array);
  }

  public Kernel get(char[] array) {
    return download(array);
  }

  public Kernel get(char[][] array) {
    return download(array);
  }

  public Kernel get(char[][][] array) {
    return download(array);
  }

  public Kernel get(int[] array) {
    return download(array);
  }

  public Kernel get(int[][] array) {
    return download(array);
  }

  public Kernel get(int[][][] array) {
    return download(array);
  }

  public Kernel get(long[] array) {
    return download(array);
  }

  public Kernel get(long[][] array) {
    return download(array);
  }

  public Kernel get(long[][][] array) {
    return download(array);
  }

  public Kernel get(float[] array) {
    return download(array);
  }

  public Kernel get(float[][] array) {
    return download(array);
  }

  public Kernel get(float[][][] array) {
    return download(array);
  }

  public Kernel get(double[] array) {
    return download(array);
  }

  public Kernel get(double[][] array) {
    return download(array);
  }

  public Kernel get(double[][][] array) {
    return download(array);
  }

  private Kernel upload(Object array) {
    runner.put(array);
    return this;
  }

  private Kernel download(Object array) {
    runner.get(array);
    return this;
  }

  // What run() may call. These methods are compiled with the kernel like any other, and
  // Intrinsics.onDevice() folds to a constant there.

  protected final int getGlobalId() {
    return getGlobalId(0);
  }

  /** The work-item's index in the whole range, along dimension 0, 1 or 2. */
  protected final int getGlobalId(int dimension) {
    return Intrinsics.onDevice() ? Intrinsics.globalId(dimension) : state.globalId(dimension);
  }

  protected final int getLocalId() {
    return getLocalId(0);
  }

  /** The work-item's index in its group, along dimension 0, 1 or 2. */
  protected final int getLocalId(int dimension) {
    return Intrinsics.onDevice() ? Intrinsics.localId(dimension) : state.localId(dimension);
  }

  protected final int getGroupId() {
    return getGroupId(0);
  }

  /** The index of the work-item's group, along dimension 0, 1 or 2. */
  protected final int getGroupId(int dimension) {
    return Intrinsics.onDevice() ? Intrinsics.groupId(dimension) : state.groupId(dimension);
  }

  protected final int getGlobalSize() {
    return getGlobalSize(0);
  }

  /** The number of work-items in the range, along dimension 0, 1 or 2. */
  protected final int getGlobalSize(int dimension) {
    return Intrinsics.onDevice() ? Intrinsics.globalSize(dimension) : state.globalSize(dimension);
  }

  protected final int getLocalSize() {
    return getLocalSize(0);
  }

  /** The number of work-items in a group, along dimension 0, 1 or 2. */
  protected final int getLocalSize(int dimension) {
    return Intrinsics.onDevice() ? Intrinsics.localSize(dimension) : state.localSize(dimension);
  }

  protected final int getNumGroups() {
    return getNumGroups(0);
  }

  /** The number of groups, along dimension 0, 1 or 2. */
  protected final int getNumGroups(int dimension) {
    return Intrinsics.onDevice() ? Intrinsics.groupCount(dimension) : state.groupCount(dimension);
  }

  /** The number of the pass, from 0. */
  protected final int getPassId() {
    return Intrinsics.onDevice() ? Intrinsics.passId() : state.getPassId();
  }

  /** Waits for the whole group, and makes its writes to local memory visible. */
  protected final void localBarrier() {
    if (Intrinsics.onDevice()) {
      Intrinsics.barrier(Intrinsics.LOCAL_FENCE);
    } else {
      state.awaitOnLocalBarrier();
    }
  }

  /** Waits for the whole group (not the range), and makes its writes to global memory visible. */
  protected final void globalBarrier() {
    if (Intrinsics.onDevice()) {
      Intrinsics.barrier(Intrinsics.GLOBAL_FENCE);
    } else {
      state.awaitOnLocalBarrier();
    }
  }

  /** Waits for the whole group, and makes all its writes visible. */
  protected final void localGlobalBarrier() {
    if (Intrinsics.onDevice()) {
      Intrinsics.barrier(Intrinsics.LOCAL_FENCE | Intrinsics.GLOBAL_FENCE);
    } else {
      state.awaitOnLocalBarrier();
    }
  }

  // Atomic operations. Those that change a value return the old one.

  protected int atomicAdd(int[] array, int index, int delta) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.ADD, array, index, delta)
        : (int) IntElements.HANDLE.getAndAdd(array, index, delta);
  }

  protected final int atomicGet(AtomicInteger target) {
    return Intrinsics.onDevice() ? Atomics.update(Atomics.GET, target, 0) : target.get();
  }

  protected final void atomicSet(AtomicInteger target, int value) {
    atomicXchg(target, value);
  }

  protected final int atomicXchg(AtomicInteger target, int value) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.EXCHANGE, target, value)
        : target.getAndSet(value);
  }

  protected final int atomicCmpXchg(AtomicInteger target, int expected, int value) {
    return Intrinsics.onDevice()
        ? Atomics.compareAndExchange(target, expected, value)
        : target.compareAndExchange(expected, value);
  }

  protected final int atomicAdd(AtomicInteger target, int delta) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.ADD, target, delta)
        : target.getAndAdd(delta);
  }

  protected final int atomicSub(AtomicInteger target, int delta) {
    return atomicAdd(target, -delta);
  }

  protected final int atomicInc(AtomicInteger target) {
    return atomicAdd(target, 1);
  }

  protected final int atomicDec(AtomicInteger target) {
    return atomicAdd(target, -1);
  }

  protected final int atomicMin(AtomicInteger target, int value) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.MIN, target, value)
        : target.getAndAccumulate(value, Math::min);
  }

  protected final int atomicMax(AtomicInteger target, int value) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.MAX, target, value)
        : target.getAndAccumulate(value, Math::max);
  }

  protected final int atomicAnd(AtomicInteger target, int mask) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.AND, target, mask)
        : target.getAndAccumulate(mask, (a, b) -> a & b);
  }

  protected final int atomicOr(AtomicInteger target, int mask) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.OR, target, mask)
        : target.getAndAccumulate(mask, (a, b) -> a | b);
  }

  protected final int atomicXor(AtomicInteger target, int mask) {
    return Intrinsics.onDevice()
        ? Atomics.update(Atomics.XOR, target, mask)
        : target.getAndAccumulate(mask, (a, b) -> a ^ b);
  }

  // Exact functions.

  protected int abs(int x) {
    return Math.abs(x);
  }

  protected long abs(long x) {
    return Math.abs(x);
  }

  protected float abs(float x) {
    return Math.abs(x);
  }

  protected double abs(double x) {
    return Math.abs(x);
  }

  protected int min(int a, int b) {
    return Math.min(a, b);
  }

  protected long min(long a, long b) {
    return Math.min(a, b);
  }

  protected float min(float a, float b) {
    return Math.min(a, b);
  }

  protected double min(double a, double b) {
    return Math.min(a, b);
  }

  protected int max(int a, int b) {
    return Math.max(a, b);
  }

  protected long max(long a, long b) {
    return Math.max(a, b);
  }

  protected float max(float a, float b) {
    return Math.max(a, b);
  }

  protected double max(double a, double b) {
    return Math.max(a, b);
  }

  protected int popcount(int x) {
    return Integer.bitCount(x);
  }

  protected long popcount(long x) {
    return Long.bitCount(x);
  }

  protected int clz(int x) {
    return Integer.numberOfLeadingZeros(x);
  }

  protected long clz(long x) {
    return Long.numberOfLeadingZeros(x);
  }

  protected float sqrt(float x) {
    return (float) Math.sqrt(x);
  }

  protected double sqrt(double x) {
    return Math.sqrt(x);
  }

  protected float floor(float x) {
    return (float) Math.floor(x);
  }

  protected double floor(double x) {
    return Math.floor(x);
  }

  protected float ceil(float x) {
    return (float) Math.ceil(x);
  }

  protected double ceil(double x) {
    return Math.ceil(x);
  }

  protected float rint(float x) {
    return (float) Math.rint(x);
  }

  protected double rint(double x) {
    return Math.rint(x);
  }

  protected int round(float x) {
    return Math.round(x);
  }

  protected long round(double x) {
    return Math.round(x);
  }

  protected float fma(float a, float b, float c) {
    return Math.fma(a, b, c);
  }

  protected double fma(double a, double b, double c) {
    return Math.fma(a, b, c);
  }

  protected final float mad(float a, float b, float c) {
    return a * b + c;
  }

  protected final double mad(double a, double b, double c) {
    return a * b + c;
  }

  protected final float nextAfter(float start, float direction) {
    return Math.nextAfter(start, direction);
  }

  protected final double nextAfter(double start, double direction) {
    return Math.nextAfter(start, direction);
  }

  protected float IEEEremainder(float x, float y) {
    return DeviceMath.remainder(x, y);
  }

  protected double IEEEremainder(double x, double y) {
    return Math.IEEEremainder(x, y);
  }

  // Functions with an error bound. The float forms need no doubles on a device.

  protected float toRadians(float angle) {
    return DeviceMath.toRadians(angle);
  }

  protected double toRadians(double angle) {
    return Math.toRadians(angle);
  }

  protected float toDegrees(float angle) {
    return DeviceMath.toDegrees(angle);
  }

  protected double toDegrees(double angle) {
    return Math.toDegrees(angle);
  }

  protected float sin(float x) {
    return DeviceMath.sin(x);
  }

  protected double sin(double x) {
    return Math.sin(x);
  }

  protected float cos(float x) {
    return DeviceMath.cos(x);
  }

  protected double cos(double x) {
    return Math.cos(x);
  }

  protected float tan(float x) {
    return DeviceMath.tan(x);
  }

  protected double tan(double x) {
    return Math.tan(x);
  }

  protected float asin(float x) {
    return DeviceMath.asin(x);
  }

  protected double asin(double x) {
    return Math.asin(x);
  }

  protected float acos(float x) {
    return DeviceMath.acos(x);
  }

  protected double acos(double x) {
    return Math.acos(x);
  }

  protected float atan(float x) {
    return DeviceMath.atan(x);
  }

  protected double atan(double x) {
    return Math.atan(x);
  }

  protected float atan2(float y, float x) {
    return DeviceMath.atan2(y, x);
  }

  protected double atan2(double y, double x) {
    return Math.atan2(y, x);
  }

  protected float exp(float x) {
    return DeviceMath.exp(x);
  }

  protected double exp(double x) {
    return Math.exp(x);
  }

  protected float log(float x) {
    return DeviceMath.log(x);
  }

  protected double log(double x) {
    return Math.log(x);
  }

  protected float pow(float x, float y) {
    return DeviceMath.pow(x, y);
  }

  protected double pow(double x, double y) {
    return Math.pow(x, y);
  }

  protected float hypot(float x, float y) {
    return DeviceMath.hypot(x, y);
  }

  protected double hypot(double x, double y) {
    return Math.hypot(x, y);
  }

  protected float rsqrt(float x) {
    return DeviceMath.rsqrt(x);
  }

  protected double rsqrt(double x) {
    return DeviceMath.rsqrt(x);
  }

  protected final float sinh(float x) {
    return DeviceMath.sinh(x);
  }

  protected final double sinh(double x) {
    return Math.sinh(x);
  }

  protected final float cosh(float x) {
    return DeviceMath.cosh(x);
  }

  protected final double cosh(double x) {
    return Math.cosh(x);
  }

  protected final float tanh(float x) {
    return DeviceMath.tanh(x);
  }

  protected final double tanh(double x) {
    return Math.tanh(x);
  }

  protected final float cbrt(float x) {
    return DeviceMath.cbrt(x);
  }

  protected final double cbrt(double x) {
    return Math.cbrt(x);
  }

  protected final float exp2(float x) {
    return DeviceMath.exp2(x);
  }

  protected final double exp2(double x) {
    return DeviceMath.exp2(x);
  }

  protected final float exp10(float x) {
    return DeviceMath.exp10(x);
  }

  protected final double exp10(double x) {
    return DeviceMath.exp10(x);
  }

  protected final float expm1(float x) {
    return DeviceMath.expm1(x);
  }

  protected final double expm1(double x) {
    return Math.expm1(x);
  }

  protected final float log2(float x) {
    return DeviceMath.log2(x);
  }

  protected final double log2(double x) {
    return DeviceMath.log2(x);
  }

  protected final float log10(float x) {
    return DeviceMath.log10(x);
  }

  protected final double log10(double x) {
    return Math.log10(x);
  }

  protected final float log1p(float x) {
    return DeviceMath.log1p(x);
  }

  protected final double log1p(double x) {
    return Math.log1p(x);
  }

  protected final float sinpi(float x) {
    return DeviceMath.sinpi(x);
  }

  protected final double sinpi(double x) {
    return DeviceMath.sinpi(x);
  }

  protected final float cospi(float x) {
    return DeviceMath.cospi(x);
  }

  protected final double cospi(double x) {
    return DeviceMath.cospi(x);
  }

  protected final float tanpi(float x) {
    return DeviceMath.tanpi(x);
  }

  protected final double tanpi(double x) {
    return DeviceMath.tanpi(x);
  }

  protected final float asinpi(float x) {
    return DeviceMath.asinpi(x);
  }

  protected final double asinpi(double x) {
    return DeviceMath.asinpi(x);
  }

  protected final float acospi(float x) {
    return DeviceMath.acospi(x);
  }

  protected final double acospi(double x) {
    return DeviceMath.acospi(x);
  }

  protected final float atanpi(float x) {
    return DeviceMath.atanpi(x);
  }

  protected final double atanpi(double x) {
    return DeviceMath.atanpi(x);
  }

  protected final float atan2pi(float y, double x) {
    return DeviceMath.atan2pi(y, (float) x);
  }

  protected final double atan2pi(double y, double x) {
    return DeviceMath.atan2pi(y, x);
  }

  /** Holds the handle apart, so that only kernels on Java threads pay for making it. */
  private static final class IntElements {
    static final VarHandle HANDLE = MethodHandles.arrayElementVarHandle(int[].class);
  }
}
