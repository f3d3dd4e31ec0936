package com.aparapi.internal.exception;

/** Never thrown: it exists for programs that catch it. */
public class CodeGenException extends AparapiException {
  private static final long serialVersionUID = 1;

  public CodeGenException(String message) {
    super(message);
  }

  public CodeGenException(Throwable cause) {
    super(cause);
  }
}
