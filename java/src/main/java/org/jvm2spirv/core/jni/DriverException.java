package org.jvm2spirv.core.jni;

/** An OpenCL call failed. The message names the call, the code and the device. */
public final class DriverException extends NativeException {
  private static final long serialVersionUID = 1;
  private static final int CL_MEM_OBJECT_ALLOCATION_FAILURE = -4;
  private static final int CL_OUT_OF_HOST_MEMORY = -6;

  private final int code;
  private final boolean intact;

  DriverException(String message, int code, boolean intact) {
    super(message);
    this.code = code;
    this.intact = intact;
  }

  /** The OpenCL error code. */
  public int code() {
    return code;
  }

  /** Whether every array and resident buffer still holds what it held before the call. */
  public boolean isIntact() {
    return intact;
  }

  boolean isOutOfMemory() {
    return code <= CL_MEM_OBJECT_ALLOCATION_FAILURE && code >= CL_OUT_OF_HOST_MEMORY;
  }
}
