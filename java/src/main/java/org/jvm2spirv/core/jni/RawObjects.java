package org.jvm2spirv.core.jni;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;

/**
 * What reflection cannot do: reach the fields of records, hidden classes and closed modules, and
 * make objects with no constructor. Each call serves {@code rows[from..to)}. The rows of a static
 * field are ignored, and other null rows are skipped. A word is an integer extended as in Java, or
 * raw floating-point bits.
 */
public final class RawObjects {
  private RawObjects() {}

  /** Fills the rows with new objects whose fields are all zero. */
  public static void allocate(Class<?> type, Object[] rows, int from, int to) {
    Objects.checkFromToIndex(from, to, rows.length);
    NativeLibrary.require();
    Native.allocate(type, rows, from, to);
  }

  /** Reads into the same indices of a {@code long[]} of words, or of an {@code Object[]}. */
  public static void read(Field field, Object[] rows, Object values, int from, int to) {
    access(field, false, rows, values, from, to);
  }

  /** Writes from the same indices of a {@code long[]} of words, or of an {@code Object[]}. */
  public static void write(Field field, Object[] rows, Object values, int from, int to) {
    access(field, true, rows, values, from, to);
  }

  /** JNI checks no types, so this does. */
  private static void access(
      Field field, boolean store, Object[] rows, Object values, int from, int to) {
    Class<?> type = field.getType();
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    Objects.checkFromToIndex(from, to, rows.length);
    Objects.checkFromToIndex(
        from, to, type.isPrimitive() ? ((long[]) values).length : ((Object[]) values).length);
    for (int i = from; i < to; i++) {
      if (!isStatic) {
        field.getDeclaringClass().cast(rows[i]);
      }
      if (store && !type.isPrimitive()) {
        type.cast(((Object[]) values)[i]);
      }
    }
    NativeLibrary.require();
    Native.accessField(
        field,
        isStatic ? field.getDeclaringClass() : null,
        type.isPrimitive() ? type.descriptorString().charAt(0) : 'L',
        store,
        rows,
        values,
        from,
        to);
  }
}
