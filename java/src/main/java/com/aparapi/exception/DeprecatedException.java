package com.aparapi.exception;

import com.aparapi.internal.exception.AparapiException;

/** Never thrown: it exists for programs that catch it. */
public class DeprecatedException extends AparapiException {
  private static final long serialVersionUID = 1;

  public DeprecatedException(String message) {
    super(message);
  }
}
