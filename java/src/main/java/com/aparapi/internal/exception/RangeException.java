package com.aparapi.internal.exception;

/** Never thrown: it exists for programs that catch it. */
public class RangeException extends AparapiException {
  private static final long serialVersionUID = 1;

  public RangeException(String message) {
    super(message);
  }
}
