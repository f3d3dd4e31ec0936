package com.aparapi.exception;

/** A barrier that the program set on a kernel's state was broken. */
public class AparapiBrokenBarrierException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public AparapiBrokenBarrierException(String message) {
    super(message);
  }

  public AparapiBrokenBarrierException(Throwable cause) {
    super(cause);
  }

  public AparapiBrokenBarrierException(String message, Throwable cause) {
    super(message, cause);
  }

  public AparapiBrokenBarrierException(
      String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
    super(message, cause, enableSuppression, writableStackTrace);
  }
}
