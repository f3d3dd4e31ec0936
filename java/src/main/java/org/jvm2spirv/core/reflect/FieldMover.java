package org.jvm2spirv.core.reflect;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jvm2spirv.core.jni.RawObjects;

/**
 * One field of many objects, through method handles. Only where the JVM gives none, as for the
 * setters of a record, does it go through JNI. Index 0 of a column is row {@code from}.
 */
public final class FieldMover {
  private final Field field;
  private final int width;
  private final MethodHandle getter;
  private final MethodHandle setter;
  private final ColumnLoops loops;

  FieldMover(Field field, boolean readable, boolean writable) {
    this.field = field;
    width = ScalarType.of(field.getType()).bytes();
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle get = readable ? lookup.unreflectGetter(field) : JdkAccessors.getter(field);
      MethodHandle set = writable ? lookup.unreflectSetter(field) : JdkAccessors.setter(field);
      if (field.getType().isPrimitive()) {
        getter = get == null ? null : Words.fromGetter(get);
        setter = set == null ? null : Words.fromSetter(set);
        loops = get == null ? null : ColumnLoops.specialise(getter, setter, width);
      } else {
        getter = get == null ? null : get.asType(methodType(Object.class, Object.class));
        setter =
            set == null ? null : set.asType(methodType(void.class, Object.class, Object.class));
        loops = null;
      }
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  /** Copies a primitive field into a column. */
  public void gather(Object[] rows, int from, int to, ByteBuffer column) {
    if (getter != null) {
      loops.gather(rows, from, to, column);
      return;
    }
    long[] words = new long[to - from];
    RawObjects.read(field, Arrays.copyOfRange(rows, from, to), words, 0, words.length);
    for (int i = 0; i < words.length; i++) {
      Words.put(column, i, width, words[i]);
    }
  }

  /** Copies a column into a primitive field. */
  public void scatter(Object[] rows, int from, int to, ByteBuffer column) {
    if (setter != null) {
      loops.scatter(rows, from, to, column);
      return;
    }
    long[] words = new long[to - from];
    for (int i = 0; i < words.length; i++) {
      words[i] = Words.get(column, i, width);
    }
    RawObjects.write(field, Arrays.copyOfRange(rows, from, to), words, 0, words.length);
  }

  /** Reads a reference field. */
  public Object load(Object row) {
    try {
      return getter != null ? (Object) getter.invokeExact(row) : loadRaw(field, row);
    } catch (Throwable thrown) {
      throw Words.unchecked(thrown);
    }
  }

  /** Writes a reference field. */
  public void store(Object row, Object value) {
    try {
      if (setter != null) {
        setter.invokeExact(row, value);
      } else {
        RawObjects.write(field, new Object[] {row}, new Object[] {value}, 0, 1);
      }
    } catch (Throwable thrown) {
      throw Words.unchecked(thrown);
    }
  }

  /** Writes a reference field of each row from {@code from} on. */
  public void storeAll(Object[] rows, int from, Object[] values) {
    if (setter == null) {
      Object[] holders = Arrays.copyOfRange(rows, from, from + values.length);
      RawObjects.write(field, holders, values, 0, values.length);
      return;
    }
    for (int i = 0; i < values.length; i++) {
      store(rows[from + i], values[i]);
    }
  }

  static Object loadRaw(Field field, Object holder) {
    Object[] value = new Object[1];
    RawObjects.read(field, new Object[] {holder}, value, 0, 1);
    return value[0];
  }
}
