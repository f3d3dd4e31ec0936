package org.jvm2spirv.core;

import java.util.List;
import java.util.Locale;

/**
 * Every system property that the library reads; docs/settings.md describes them. Each is read when
 * it is needed, so a change takes effect at the next launch. A bad value is an {@link
 * IllegalArgumentException} that names the property.
 */
public enum Setting {
  DEVICE("jvm2spirv.device", ""),
  FALLBACK("jvm2spirv.fallback", "warn", "never"),
  FAST_MATH("jvm2spirv.fastMath", "false", "true"),
  CHECKS("jvm2spirv.checks", "on", "off"),
  CACHE("jvm2spirv.cache", ""),
  MAX_VARIANTS("jvm2spirv.maxVariants", "64"),
  POOL_ROWS("jvm2spirv.poolRows", "0");

  private final String property;
  private final String defaultValue;
  private final List<String> otherChoices;

  /** A setting with no other choices takes any text. */
  Setting(String property, String defaultValue, String... otherChoices) {
    this.property = property;
    this.defaultValue = defaultValue;
    this.otherChoices = List.of(otherChoices);
  }

  /** The name of the system property. */
  public String property() {
    return property;
  }

  /** The value, or the default. One of a list of choices is given in lower case. */
  public String text() {
    String value = System.getProperty(property);
    if (value == null) {
      return defaultValue;
    }
    if (otherChoices.isEmpty()) {
      return value;
    }
    String choice = value.toLowerCase(Locale.ROOT);
    if (!choice.equals(defaultValue) && !otherChoices.contains(choice)) {
      throw invalid(value, defaultValue + " or " + String.join(" or ", otherChoices));
    }
    return choice;
  }

  /** Whether the setting has this one of its choices. */
  public boolean is(String choice) {
    return text().equals(choice);
  }

  /** The value of a setting that is a count. */
  public long count() {
    String value = text();
    try {
      long count = Long.parseLong(value);
      if (count >= 0) {
        return count;
      }
    } catch (NumberFormatException e) {
      throw invalid(value, "a whole number");
    }
    throw invalid(value, "a number that is not negative");
  }

  private IllegalArgumentException invalid(String value, String expected) {
    return new IllegalArgumentException(
        "-D" + property + "=" + value + " is not valid: expected " + expected);
  }
}
