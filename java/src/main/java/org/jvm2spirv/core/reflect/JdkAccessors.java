package org.jvm2spirv.core.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The public methods that stand in for closed fields of the JDK which kernels often use. */
final class JdkAccessors {
  private JdkAccessors() {}

  /** A handle that reads the field, or null. */
  static MethodHandle getter(Field field) throws ReflectiveOperationException {
    Class<?> owner = field.getDeclaringClass();
    String method;
    if (owner == Enum.class && field.getName().equals("ordinal")) {
      method = "ordinal";
    } else if (isAtomic(owner)) {
      method = "getPlain";
    } else if (primitiveOf(owner) == field.getType() && field.getName().equals("value")) {
      method = field.getType().getName() + "Value";
    } else {
      return null;
    }
    return MethodHandles.publicLookup().findVirtual(owner, method, methodType(field.getType()));
  }

  /** A handle that writes the field, or null. */
  static MethodHandle setter(Field field) throws ReflectiveOperationException {
    Class<?> owner = field.getDeclaringClass();
    return isAtomic(owner)
        ? MethodHandles.publicLookup()
            .findVirtual(owner, "setPlain", methodType(void.class, field.getType()))
        : null;
  }

  /** A handle that makes an object of {@code type} from its one field, {@code value}, or null. */
  static MethodHandle factory(Class<?> type) throws ReflectiveOperationException {
    if (isAtomic(type)) {
      Class<?> value = type == AtomicInteger.class ? int.class : long.class;
      return MethodHandles.publicLookup().findConstructor(type, methodType(void.class, value));
    }
    Class<?> value = primitiveOf(type);
    return value.isPrimitive()
        ? MethodHandles.publicLookup().findStatic(type, "valueOf", methodType(type, value))
        : null;
  }

  private static boolean isAtomic(Class<?> type) {
    return type == AtomicInteger.class || type == AtomicLong.class;
  }

  /** The primitive type of a box; any other class is given back. */
  private static Class<?> primitiveOf(Class<?> type) {
    return methodType(type).unwrap().returnType();
  }
}
