package com.aparapi.exception;

import com.aparapi.internal.exception.AparapiException;

/** A kernel does not compile for a device. The message is the diagnostic. */
public class CompileFailedException extends AparapiException {
  private static final long serialVersionUID = 1;

  public CompileFailedException(String message) {
    super(message);
  }

  public CompileFailedException(Throwable cause) {
    super(cause);
  }
}
