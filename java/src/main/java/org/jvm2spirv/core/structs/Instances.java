package org.jvm2spirv.core.structs;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jvm2spirv.core.jni.NativeLibrary;
import org.jvm2spirv.core.jni.RawObjects;

/**
 * Takes objects of one class apart, and makes them from the values of their fields. As in
 * deserialisation, a record's canonical constructor runs, and no constructor of another class does
 * unless the native library is missing.
 */
final class Instances {
  private final Class<?> type;
  private final Field[] fields;

  /** Null where an object can be made without one. */
  private final Constructor<?> constructor;

  /** For a record: the field behind each component. */
  private final int[] fieldOfComponent;

  Instances(Class<?> type, List<Field> fields) {
    this.type = type;
    this.fields = fields.toArray(new Field[0]);
    for (Field field : fields) {
      if (!field.trySetAccessible()) {
        throw StructFields.error(field, "is out of reach: open its package to org.jvm2spirv");
      }
    }
    RecordComponent[] components = type.isRecord() ? type.getRecordComponents() : null;
    List<String> names = fields.stream().map(Field::getName).toList();
    fieldOfComponent =
        components == null
            ? null
            : Arrays.stream(components).mapToInt(part -> names.indexOf(part.getName())).toArray();
    constructor = components != null ? canonical(components) : simplestIfNeeded();
    if (constructor != null) {
      constructor.setAccessible(true);
    }
  }

  Object read(Object instance, int field) {
    try {
      return fields[field].get(instance);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A primitive that the compiler made up stays on the host, and is null until it is set. */
  Object make(Object[] values) {
    try {
      if (fieldOfComponent != null) {
        Object[] arguments = new Object[values.length];
        for (int i = 0; i < arguments.length; i++) {
          arguments[i] = values[fieldOfComponent[i]];
        }
        return constructor.newInstance(arguments);
      }
      Object instance = blank();
      for (int i = 0; i < fields.length; i++) {
        if (values[i] != null || !fields[i].getType().isPrimitive()) {
          fields[i].set(instance, values[i]);
        }
      }
      return instance;
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException own) {
        throw own;
      }
      throw new IllegalStateException("cannot make a " + type.getName(), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make a " + type.getName(), e);
    }
  }

  private Object blank() throws ReflectiveOperationException {
    if (constructor == null) {
      Object[] made = new Object[1];
      RawObjects.allocate(type, made, 0, 1);
      return made[0];
    }
    Class<?>[] parameters = constructor.getParameterTypes();
    Object[] zeros = new Object[parameters.length];
    for (int i = 0; i < zeros.length; i++) {
      zeros[i] = Array.get(Array.newInstance(parameters[i], 1), 0);
    }
    return constructor.newInstance(zeros);
  }

  private Constructor<?> canonical(RecordComponent[] components) {
    try {
      return type.getDeclaredConstructor(
          Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(type.getName() + " has no canonical constructor", e);
    }
  }

  private Constructor<?> simplestIfNeeded() {
    return NativeLibrary.isAvailable()
        ? null
        : Arrays.stream(type.getDeclaredConstructors())
            .min(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
  }
}
