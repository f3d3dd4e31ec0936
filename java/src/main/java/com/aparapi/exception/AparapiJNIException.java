package com.aparapi.exception;

/** A driver failed to build or run a bound OpenCL C program. */
public class AparapiJNIException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public AparapiJNIException(String message) {
    super(message);
  }

  public AparapiJNIException(String message, Throwable cause) {
    super(message, cause);
  }

  public AparapiJNIException(
      String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
    super(message, cause, enableSuppression, writableStackTrace);
  }
}
