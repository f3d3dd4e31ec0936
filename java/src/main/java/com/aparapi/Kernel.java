package com.aparapi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import org.jvm2spirv.core.device.Atomics;
import org.jvm2spirv.core.device.DeviceMath;
import org.jvm2spirv.core.device.Intrinsics;

/** A computation whose {@link #run} is called once for each work-item of a {@link Range}. */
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

  /** Calls to this method are left out on a device; this field stays on the host. */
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

  /** The position of a work-item that runs on a Java thread. */
  public final class KernelState {
    private final int[] globalIds = new int[3];
    private final int[] localIds = new int[3];
    private final int[] groupIds = new int[3];
    private Range range;
    private int passId;

    public int getPassId() { return passId; }
    public void awaitOnLocalBarrier() {}
    int globalId(int d) { return globalIds[d]; }
    int localId(int d) { return localIds[d]; }
    int groupId(int d) { return groupIds[d]; }
    int globalSize(int d) { return range.getGlobalSize(d); }
    int localSize(int d) { return range.getLocalSize(d); }
    int groupCount(int d) { return range.getNumGroups(d); }
  }

  private KernelState state = new KernelState();

  /** The work of one work-item. */
  public abstract void run();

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
