package org.jvm2spirv.core;

/**
 * Names the work-item that threw. It is attached to the kernel's exception as a suppressed one, so
 * that it is printed with the stack trace while the class and the message stay Java's.
 */
public final class FailedWorkItem extends RuntimeException {
  private static final long serialVersionUID = 1;

  private int[] id;

  /** Takes the global id, with one number for each dimension of the range. */
  public FailedWorkItem(int... id) {
    super(null, null, false, false);
    this.id = id.clone();
  }

  /** Attaches an id. An exception object that is thrown again has only its latest. */
  public static void attach(Throwable thrown, int... id) {
    FailedWorkItem earlier = find(thrown);
    if (earlier == null) {
      thrown.addSuppressed(new FailedWorkItem(id));
    } else {
      earlier.id = id.clone();
    }
  }

  /** The global id of the work-item that threw {@code thrown}, or null if none is attached. */
  public static int[] of(Throwable thrown) {
    FailedWorkItem item = find(thrown);
    return item == null ? null : item.id.clone();
  }

  private static FailedWorkItem find(Throwable thrown) {
    for (Throwable suppressed : thrown.getSuppressed()) {
      if (suppressed instanceof FailedWorkItem item) {
        return item;
      }
    }
    return null;
  }

  @Override
  public String getMessage() {
    StringBuilder text = new StringBuilder("thrown by work-item ");
    for (int dimension = 0; dimension < id.length; dimension++) {
      text.append(dimension > 0 ? ", " : id.length > 1 ? "(" : "").append(id[dimension]);
    }
    return text.append(id.length > 1 ? ")" : "").toString();
  }
}
