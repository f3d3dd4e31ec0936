package com.aparapi.exception;

/** A kernel on the thread pool threw the exception that is the cause. */
public class AparapiKernelFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public AparapiKernelFailedException(String message) {
    super(message);
  }

  public AparapiKernelFailedException(String message, Throwable cause) {
    super(message, cause);
  }

  public AparapiKernelFailedException(
      String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
    super(message, cause, enableSuppression, writableStackTrace);
  }

  /** Records nothing: the cause has the trace that matters. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
