package org.jvm2spirv.core.structs;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jvm2spirv.Length;
import org.jvm2spirv.core.structs.StructFields.Kind;

/** A class as a struct: its fields in the order in which they are laid out, and their C offsets. */
final class StructType {
  /**
   * One field.
   *
   * @param scalar its type or that of its elements, if it has one
   * @param count the length of an array, and otherwise 1
   * @param nested the struct that it holds, if any
   * @param offset where it is in the C struct
   */
  record Slot(Field field, Kind kind, Scalar scalar, int count, StructType nested, int offset) {}

  private final Class<?> type;
  private final List<Slot> slots = new ArrayList<>();
  private final Instances instances;
  private int bytes;
  private int alignment = 1;

  /**
   * Reads the class.
   *
   * @param likeC whether the outermost struct has positions, and so this one must
   * @param outer the classes that it is nested in
   */
  StructType(Class<?> type, boolean likeC, Set<Class<?>> outer) {
    this.type = type;
    Set<Class<?>> enclosing = new HashSet<>(outer);
    enclosing.add(type);
    List<Field> fields = StructFields.of(type);
    if (likeC || StructFields.hasPositions(fields)) {
      List<Field> byPosition = StructFields.byPosition(fields, enclosing);
      fields = likeC ? byPosition : fields;
    }
    for (Field field : fields) {
      slots.add(place(field, likeC, enclosing));
    }
    bytes = alignUp(bytes, alignment);
    instances = new Instances(type, fields);
  }

  Class<?> type() {
    return type;
  }

  List<Slot> slots() {
    return slots;
  }

  /** Makes and reads objects, with their values in the order of {@link #slots}. */
  Instances instances() {
    return instances;
  }

  int bytes() {
    return bytes;
  }

  int alignment() {
    return alignment;
  }

  private Slot place(Field field, boolean likeC, Set<Class<?>> enclosing) {
    Kind kind = StructFields.kindOf(field, enclosing);
    if (kind == Kind.HOST) {
      return new Slot(field, kind, null, 1, null, 0);
    }
    if (kind == Kind.NESTED) {
      StructType nested = new StructType(field.getType(), likeC, enclosing);
      return new Slot(field, kind, null, 1, nested, take(field, nested.bytes, nested.alignment));
    }
    boolean isArray = kind == Kind.ARRAY;
    Class<?> primitive = isArray ? field.getType().getComponentType() : field.getType();
    Scalar scalar = Scalar.named(primitive.getName());
    int count = isArray ? field.getAnnotation(Length.class).value() : 1;
    int offset = take(field, (long) count * scalar.bytes(), scalar.bytes());
    return new Slot(field, kind, scalar, count, null, offset);
  }

  /** Adds a member to the end of the struct, and returns its offset. */
  private int take(Field field, long size, int itsAlignment) {
    int offset = alignUp(bytes, itsAlignment);
    if (offset + size > Integer.MAX_VALUE - Long.BYTES) {
      throw StructFields.error(field, "makes the struct larger than 2 GiB");
    }
    bytes = offset + (int) size;
    alignment = Math.max(alignment, itsAlignment);
    return offset;
  }

  private static int alignUp(int offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }
}
