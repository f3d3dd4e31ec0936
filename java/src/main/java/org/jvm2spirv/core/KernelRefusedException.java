package org.jvm2spirv.core;

/**
 * A device cannot run a kernel. Nothing has run and the kernel's data is untouched, so the caller
 * may run it elsewhere: see {@link Fallback}. The message is the diagnostic.
 */
public final class KernelRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A refusal for the given reason. */
  public KernelRefusedException(String diagnostic) {
    super(diagnostic);
  }

  /** A refusal that another exception explains. */
  public KernelRefusedException(String diagnostic, Throwable cause) {
    super(diagnostic, cause);
  }
}
