package org.jvm2spirv.core.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes objects from the values of their fields, for the classes where a call does exactly that:
 * boxes, atomics and records whose constructor only assigns. Any other constructor has already run
 * on the device, and must not run again.
 */
public final class Factory {
  private final List<String> fields;
  private final MethodHandle make;

  private Factory(List<String> fields, MethodHandle typed) throws ReflectiveOperationException {
    this.fields = fields;
    MethodHandle[] arguments = new MethodHandle[fields.size()];
    int[] sources = new int[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      Class<?> type = typed.type().parameterType(i);
      MethodHandle element =
          MethodHandles.insertArguments(
              MethodHandles.arrayElementGetter(type.isPrimitive() ? long[].class : Object[].class),
              1,
              i);
      arguments[i] =
          type.isPrimitive()
              ? MethodHandles.filterReturnValue(element, Words.decoder(type))
              : element.asType(methodType(type, Object[].class));
      sources[i] = type.isPrimitive() ? 0 : 1;
    }
    MethodHandle filtered = MethodHandles.filterArguments(typed, 0, arguments);
    make =
        MethodHandles.permuteArguments(
            filtered.asType(filtered.type().changeReturnType(Object.class)),
            methodType(Object.class, long[].class, Object[].class),
            sources);
  }

  /** The factory for a class, or null if it has none. */
  public static Factory of(Class<?> type) {
    try {
      MethodHandle ofJdk = JdkAccessors.factory(type);
      if (ofJdk != null) {
        return new Factory(List.of("value"), ofJdk);
      }
      return type.isRecord() && !type.isHidden() ? ofRecord(type) : null;
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  private static Factory ofRecord(Class<?> type) throws ReflectiveOperationException {
    List<String> names = new ArrayList<>();
    List<Class<?>> types = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      names.add(component.getName());
      types.add(component.getType());
    }
    Constructor<?> canonical = type.getDeclaredConstructor(types.toArray(new Class<?>[0]));
    String descriptor = methodType(void.class, types).toMethodDescriptorString();
    // A method handle has room for fewer arguments than a constructor has.
    boolean usable =
        names.size() <= 100
            && canonical.trySetAccessible()
            && new RecordConstructor(ClassBytes.of(type), descriptor).onlyAssigns(names, types);
    return usable
        ? new Factory(names, MethodHandles.lookup().unreflectConstructor(canonical))
        : null;
  }

  /** The names of the fields, in the order in which {@link #make} takes them. */
  public List<String> fields() {
    return fields;
  }

  /** Makes one object. Each field is at its place in one of the two arrays. */
  public Object make(long[] words, Object[] references) {
    try {
      return (Object) make.invokeExact(words, references);
    } catch (Throwable thrown) {
      throw Words.unchecked(thrown);
    }
  }
}
