package org.jvm2spirv.core;

/**
 * Names the work-item that threw. It is attached to the kernel's exception as a suppressed one, so
 * that it is printed with the stack trace while the class and the message stay Java's.
 */
public final class FailedWorkItem extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int[] id;

  /** Takes the global id, with one number for each dimension of the range. */
  public FailedWorkItem(int... id) {
    super(describe(id), null, false, false);
    this.id = id.clone();
  }

  /** The global id of the work-item that threw {@code thrown}, or null if none is attached. */
  public static int[] of(Throwable thrown) {
    for (Throwable suppressed : thrown.getSuppressed()) {
      if (suppressed instanceof FailedWorkItem item) {
        return item.id.clone();
      }
    }
    return null;
  }

  private static String describe(int[] id) {
    StringBuilder text = new StringBuilder("thrown by work-item ");
    for (int dimension = 0; dimension < id.length; dimension++) {
      text.append(dimension > 0 ? ", " : id.length > 1 ? "(" : "").append(id[dimension]);
    }
    return text.append(id.length > 1 ? ")" : "").toString();
  }
}
