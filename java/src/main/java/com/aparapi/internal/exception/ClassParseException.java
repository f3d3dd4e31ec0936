package com.aparapi.internal.exception;

/** Never thrown: it exists for programs that catch it. */
public class ClassParseException extends AparapiException {
  private static final long serialVersionUID = 1;

  public ClassParseException(Throwable cause) {
    super(cause);
  }
}
