package org.jvm2spirv.core.jni;

/** The launch passes a limit of the device, which the message names. No array has changed. */
public final class LimitException extends NativeException {
  private static final long serialVersionUID = 1;

  LimitException(String message) {
    super(message);
  }
}
