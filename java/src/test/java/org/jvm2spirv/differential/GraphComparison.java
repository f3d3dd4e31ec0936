package org.jvm2spirv.differential;

import com.aparapi.Kernel;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Compares two object graphs: the same classes, the same sharing and the same bits, except that all
 * NaNs are equal. Local and private arrays do not come back from a device, and are left out.
 */
final class GraphComparison {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return comparedFields(type);
        }
      };

  private final Map<Object, Object> actualOf = new IdentityHashMap<>();
  private final Map<Object, Object> expectedOf = new IdentityHashMap<>();

  private GraphComparison() {}

  /** Describes the first difference, beginning with its path from the roots. */
  static Optional<String> firstDifference(Object expected, Object actual) {
    return new GraphComparison().compare(expected, actual);
  }

  private Optional<String> compare(Object expected, Object actual) {
    if (expected == null || actual == null || isValue(expected)) {
      return Objects.equals(expected, actual) ? Optional.empty() : differ(expected, actual);
    }
    if (expected.getClass() != actual.getClass()) {
      return differ(expected.getClass(), actual.getClass());
    }
    if (actualOf.get(expected) == actual) {
      return Optional.empty();
    }
    if (actualOf.put(expected, actual) != null || expectedOf.put(actual, expected) != null) {
      return Optional.of(": shared with another reference on one side only");
    }
    return expected.getClass().isArray()
        ? compareElements(expected, actual)
        : compareFields(expected, actual);
  }

  private static boolean isValue(Object object) {
    Class<?> type = object.getClass();
    return !type.isArray() && (object instanceof Enum || type.getName().startsWith("java."));
  }

  private Optional<String> compareElements(Object expected, Object actual) {
    if (Objects.deepEquals(expected, actual) && !(expected instanceof Object[])) {
      return Optional.empty();
    }
    if (Array.getLength(expected) != Array.getLength(actual)) {
      return differ(Array.getLength(expected), Array.getLength(actual)).map(".length"::concat);
    }
    for (int i = 0; i < Array.getLength(expected); i++) {
      Optional<String> difference = compare(Array.get(expected, i), Array.get(actual, i));
      if (difference.isPresent()) {
        return Optional.of("[" + i + "]" + difference.get());
      }
    }
    return Optional.empty();
  }

  private Optional<String> compareFields(Object expected, Object actual) {
    for (Field field : FIELDS.get(expected.getClass())) {
      Optional<String> difference = compare(read(field, expected), read(field, actual));
      if (difference.isPresent()) {
        return Optional.of("." + field.getName() + difference.get());
      }
    }
    return Optional.empty();
  }

  static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<Field> comparedFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null && owner != Kernel.class; ) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.isAnnotationPresent(Kernel.Local.class)
            && !field.isAnnotationPresent(Kernel.PrivateMemorySpace.class)
            && field.trySetAccessible()) {
          fields.add(field);
        }
      }
      owner = owner.getSuperclass();
    }
    return fields;
  }

  private static Optional<String> differ(Object expected, Object actual) {
    return Optional.of(": the JVM has " + show(expected) + ", the device " + show(actual));
  }

  private static Object show(Object value) {
    return value instanceof Character c ? "char " + (int) c : value;
  }
}
