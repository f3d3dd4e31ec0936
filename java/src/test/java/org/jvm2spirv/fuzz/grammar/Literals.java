package org.jvm2spirv.fuzz.grammar;

import org.jvm2spirv.differential.Values;

/** Writes constants as Java expressions of exactly their type. */
final class Literals {
  private Literals() {}

  static String random(String type, Values values) {
    return switch (type) {
      case "boolean" -> String.valueOf(values.below(2) == 0);
      case "byte", "char", "short" -> "((" + type + ") " + (short) values.nextInt() + ")";
      case "int" -> signed(String.valueOf(values.nextInt()));
      case "long" -> signed(values.nextLong() + "L");
      case "float" -> floating(values.nextFloat() + "f", "Float");
      case "double" -> floating(values.nextDouble() + "d", "Double");
      default -> throw new IllegalArgumentException("no literal of type " + type);
    };
  }

  private static String floating(String text, String box) {
    if (text.startsWith("NaN")) {
      return box + ".NaN";
    }
    if (text.contains("Infinity")) {
      return box + (text.startsWith("-") ? ".NEGATIVE_INFINITY" : ".POSITIVE_INFINITY");
    }
    return signed(text);
  }

  private static String signed(String text) {
    return text.startsWith("-") ? "(" + text + ")" : text;
  }
}
