package org.jvm2spirv.differential;

/** A device did not do what the JVM does. */
public final class Mismatch extends AssertionError {
  private static final long serialVersionUID = 1;

  /** The ways to differ. */
  public enum Kind {
    REFUSAL,
    LAUNCH,
    RESULT,
    OUTPUT,
    EXCEPTION,
    MESSAGE,
    TRACE
  }

  private final Kind kind;

  Mismatch(Kind kind, String detail) {
    super(kind + ": " + detail);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
