package org.jvm2spirv.core.jni;

/** The kernel cannot run on a device. The message holds the compiler's diagnostics. */
public final class DiagnosticException extends NativeException {
  private static final long serialVersionUID = 1;

  DiagnosticException(String message) {
    super(message);
  }
}
