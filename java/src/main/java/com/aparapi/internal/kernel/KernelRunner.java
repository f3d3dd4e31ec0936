package com.aparapi.internal.kernel;

/** The values of a kernel's {@code getCurrentPass} and {@code getCancelState}. */
public class KernelRunner {
  public static final int PASS_ID_PREPARING_EXECUTION = -2;
  public static final int PASS_ID_COMPLETED_EXECUTION = -1;
  public static final int CANCEL_STATUS_FALSE = 0;
  public static final int CANCEL_STATUS_TRUE = 1;

  /** Has no effect; {@code -Djvm2spirv.cache=off} turns the cache on disk off. */
  public static boolean BINARY_CACHING_DISABLED;

  private KernelRunner() {}
}
