package org.jvm2spirv.core.jni;

/** A fault of the input or the surroundings, such as a missing class or a dead translator. */
public class NativeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NativeException(String message) {
    super(message);
  }
}
