package org.jvm2spirv.core;

/**
 * A launch failed for a reason other than the kernel's own exception. The kernel may have run in
 * part, so it must not be run again elsewhere. The message says whether its arrays are whole.
 */
public final class LaunchFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure that {@code cause} explains. */
  public LaunchFailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
