package org.jvm2spirv.core.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes objects from the words of their primitive fields, for the classes where a call does exactly
 * that: boxes, atomics and records whose constructor only assigns. Any other constructor has
 * already run on the device, and must not run again.
 */
public final class Factory {
  private final List<String> fields;
  private final MethodHandle make;

  private Factory(List<String> fields, MethodHandle typed) throws ReflectiveOperationException {
    this.fields = fields;
    MethodHandle[] decoders = new MethodHandle[fields.size()];
    for (int i = 0; i < decoders.length; i++) {
      decoders[i] = Words.decoder(typed.type().parameterType(i));
    }
    make =
        MethodHandles.filterArguments(typed, 0, decoders)
            .asSpreader(long[].class, decoders.length)
            .asType(methodType(Object.class, long[].class));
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

  /** The names of the fields, in the order of their words. Those of references get null. */
  public List<String> fields() {
    return fields;
  }

  /** Makes one object. */
  public Object make(long[] words) {
    try {
      return (Object) make.invokeExact(words);
    } catch (Throwable thrown) {
      throw Words.unchecked(thrown);
    }
  }
}
