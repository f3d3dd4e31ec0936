package org.jvm2spirv.core.device;

/** What the compiler compiles for Kotlin's null checks, whose own edit stack traces. */
final class KotlinSubstitutes {
  private KotlinSubstitutes() {}

  static void checkNotNull(Object value) {
    checkNotNull(value, null);
  }

  static void checkNotNull(Object value, String message) {
    if (value == null) {
      throw new NullPointerException(message);
    }
  }

  static void checkNotNullExpressionValue(Object value, String expression) {
    checkNotNull(value, expression + " must not be null");
  }

  static void checkNotNullParameter(Object value, String name) {
    checkNotNull(value, "Parameter specified as non-null is null: " + name);
  }

  static Throwable sanitizeStackTrace(Throwable exception) {
    return exception;
  }
}
