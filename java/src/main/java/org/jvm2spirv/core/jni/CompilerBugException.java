package org.jvm2spirv.core.jni;

/** A bug of ours, a fatal error inside LLVM included. Nothing has run. */
public final class CompilerBugException extends NativeException {
  private static final long serialVersionUID = 1;

  CompilerBugException(String message) {
    super(message);
  }
}
