package org.jvm2spirv.core.device;

/** What the compiler compiles for the order of enums, whose own asks for their classes. */
final class EnumSubstitutes {
  private EnumSubstitutes() {}

  static int compareTo(Enum<?> self, Enum<?> other) {
    return self.ordinal() - other.ordinal();
  }
}
