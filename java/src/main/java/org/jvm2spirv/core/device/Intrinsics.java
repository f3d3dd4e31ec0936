package org.jvm2spirv.core.device;

/**
 * Operations that the compiler replaces with device code. Callers guard them with {@link
 * #onDevice()}, which folds to a constant, so the host's branch is never compiled:
 *
 * <pre>{@code return Intrinsics.onDevice() ? Intrinsics.globalId(0) : state.globalId;}</pre>
 */
public final class Intrinsics {
  /** The fences of {@link #barrier}. */
  public static final int LOCAL_FENCE = 1;

  public static final int GLOBAL_FENCE = 2;

  private Intrinsics() {}

  /** False on a JVM, true in compiled code. */
  public static boolean onDevice() {
    return false;
  }

  // A dimension need not be constant. One outside 0 to 2 fails as an index does.

  public static native int globalId(int dimension);

  public static native int localId(int dimension);

  public static native int groupId(int dimension);

  public static native int globalSize(int dimension);

  public static native int localSize(int dimension);

  public static native int groupCount(int dimension);

  public static native int passId();

  /** A work-group barrier with constant fences. */
  public static native void barrier(int fences);

  // Each call site, once inlined, has one array that the group shares. It is not zeroed, and its
  // length must be fixed for the launch.

  public static native boolean[] localBooleans(int length);

  public static native byte[] localBytes(int length);

  public static native char[] localChars(int length);

  public static native short[] localShorts(int length);

  public static native int[] localInts(int length);

  public static native long[] localLongs(int length);

  public static native float[] localFloats(int length);

  public static native double[] localDoubles(int length);

  /** A constant: whether the four sub-group operations may be called. */
  public static native boolean hasSubGroups();

  public static native int subGroupSize();

  public static native int subGroupLane();

  public static native int subGroupShuffle(int value, int lane);

  public static native long subGroupBallot(boolean predicate);

  /** A constant: whether the device is a CPU. */
  public static native boolean isCpu();
}
