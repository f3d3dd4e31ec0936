package org.jvm2spirv.core.shape;

import java.util.Locale;

/** How the object at a step exists on a device; docs/interface.md defines each. */
public enum Form {
  UNUSED,
  NULL,
  SAME,
  CONSTANT,
  MEMORY,
  ROW,
  DENSE,
  RAGGED,
  ARRAY,
  OBJECT;

  static Form named(String name) {
    for (Form form : values()) {
      if (form.jsonName().equals(name)) {
        return form;
      }
    }
    return UNUSED;
  }

  String jsonName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the step is the first to reach an object. */
  boolean isInstance() {
    return ordinal() >= MEMORY.ordinal();
  }

  /** Whether the steps that have this one as their parent are read. */
  boolean hasChildren() {
    return isInstance() && this != ROW;
  }
}
