package org.jvm2spirv.differential;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.Map;

/** The values, at one moment, of the static scalars that a kernel's class declares. */
record Statics(Map<Field, Object> values) {
  static Statics of(Class<?> type) {
    Map<Field, Object> values = new LinkedHashMap<>();
    for (Field field : type.getDeclaredFields()) {
      int modifiers = field.getModifiers();
      if (Modifier.isStatic(modifiers)
          && !Modifier.isFinal(modifiers)
          && field.getType().isPrimitive()) {
        field.setAccessible(true);
        values.put(field, GraphComparison.read(field, null));
      }
    }
    return new Statics(values);
  }

  void restore() {
    try {
      for (Map.Entry<Field, Object> entry : values.entrySet()) {
        entry.getKey().set(null, entry.getValue());
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
