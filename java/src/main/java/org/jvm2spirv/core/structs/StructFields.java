package org.jvm2spirv.core.structs;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jvm2spirv.Length;
import org.jvm2spirv.Position;

/** Finds the fields of a struct's class, says what each is, and checks their annotations. */
final class StructFields {
  /** What a field is to its struct. */
  enum Kind {
    SCALAR,
    ARRAY,
    NESTED,
    HOST
  }

  private StructFields() {}

  static boolean canBeStruct(Class<?> type) {
    return !type.isPrimitive()
        && !type.isArray()
        && !Enum.class.isAssignableFrom(type)
        && !Modifier.isAbstract(type.getModifiers())
        && !type.getName().startsWith("java.");
  }

  /** The instance fields: inherited ones first, and within a class by name. */
  static List<Field> of(Class<?> type) {
    List<Field> fields =
        type.getSuperclass() == null ? new ArrayList<>() : of(type.getSuperclass());
    Field[] declared = type.getDeclaredFields();
    Arrays.sort(declared, Comparator.comparing(Field::getName));
    for (Field field : declared) {
      if (!Modifier.isStatic(field.getModifiers())) {
        fields.add(field);
      }
    }
    return fields;
  }

  /**
   * A field of one of the {@code enclosing} classes would nest for ever, so it stays on the host.
   */
  static Kind kindOf(Field field, Set<Class<?>> enclosing) {
    Class<?> type = field.getType();
    Length length = field.getAnnotation(Length.class);
    if (length != null) {
      if (!type.isArray() || !type.getComponentType().isPrimitive()) {
        throw error(field, "has @Length, but is not an array of primitives");
      }
      if (length.value() < 1) {
        throw error(field, "has @Length(" + length.value() + "), which is not positive");
      }
      return Kind.ARRAY;
    }
    if (field.isSynthetic()) {
      return Kind.HOST;
    }
    if (type.isPrimitive()) {
      return Kind.SCALAR;
    }
    return canBeStruct(type) && !enclosing.contains(type) ? Kind.NESTED : Kind.HOST;
  }

  static boolean hasPositions(List<Field> fields) {
    return fields.stream().anyMatch(field -> field.isAnnotationPresent(Position.class));
  }

  /** The fields by position. Host fields that have none come last. */
  static List<Field> byPosition(List<Field> fields, Set<Class<?>> enclosing) {
    List<Field> placed = new ArrayList<>();
    List<Field> others = new ArrayList<>();
    for (Field field : fields) {
      if (field.isAnnotationPresent(Position.class)) {
        placed.add(field);
      } else if (kindOf(field, enclosing) == Kind.HOST) {
        others.add(field);
      } else {
        throw error(field, "has no @Position, which every member of a C struct needs");
      }
    }
    placed.sort(Comparator.comparingInt(StructFields::position));
    for (int place = 0; place < placed.size(); place++) {
      Field field = placed.get(place);
      String has = "has @Position(" + position(field) + ")";
      if (position(field) < 0) {
        throw error(field, has + ", which is negative");
      } else if (position(field) < place) {
        throw error(field, has + ", as " + placed.get(place - 1).getName() + " does");
      } else if (position(field) > place) {
        throw error(field, has + ", but position " + place + " is missing");
      }
    }
    placed.addAll(others);
    return placed;
  }

  static IllegalArgumentException error(Field field, String problem) {
    return new IllegalArgumentException(
        field.getDeclaringClass().getName() + "." + field.getName() + " " + problem);
  }

  private static int position(Field field) {
    return field.getAnnotation(Position.class).value();
  }
}
