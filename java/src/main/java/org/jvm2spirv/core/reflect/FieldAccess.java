package org.jvm2spirv.core.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jvm2spirv.core.jni.RawObjects;

/**
 * One field of one object at a time: by reflection, or through JNI where the field's module is
 * closed. The holder of a static field is null.
 */
public final class FieldAccess {
  private final Field field;
  private final ScalarType type;
  private final boolean open;
  private FieldMover mover;

  FieldAccess(Field field) {
    this.field = field;
    type = ScalarType.of(field.getType());
    open = field.trySetAccessible();
  }

  /** The field's name. */
  public String name() {
    return field.getName();
  }

  /** The field's type on a device. */
  public ScalarType type() {
    return type;
  }

  /** Whether it holds a reference. */
  public boolean isReference() {
    return type == ScalarType.HANDLE;
  }

  /** Whether this is the field that reflection gives as {@code other}. */
  public boolean is(Field other) {
    return field.equals(other);
  }

  /** Whether {@code value} is an object that the field can refer to. */
  public boolean canHold(Object value) {
    return field.getType().isInstance(value);
  }

  /** Whether the field can refer to objects of this class. */
  public boolean canHoldAny(Class<?> type) {
    return field.getType().isAssignableFrom(type);
  }

  /** Whether it is final, so that a kernel sets it only in the objects that it makes. */
  public boolean isFinal() {
    return Modifier.isFinal(field.getModifiers());
  }

  /** Whether not even reflection can change it. */
  public boolean isImmutable() {
    return isFinal() && (!open || isSealedByJvm());
  }

  /** The means to move this field of many objects. */
  public synchronized FieldMover mover() {
    if (mover == null) {
      mover = new FieldMover(field, open, open && !isSealedByJvm());
    }
    return mover;
  }

  /** Reads a reference. */
  public Object get(Object holder) {
    try {
      return open ? field.get(holder) : FieldMover.loadRaw(field, holder);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  /** Writes a reference, to a final field too. */
  public void set(Object holder, Object value) {
    RawObjects.write(field, new Object[] {holder}, new Object[] {value}, 0, 1);
  }

  /** Reads a scalar. */
  public long getWord(Object holder) {
    if (!open) {
      long[] word = new long[1];
      RawObjects.read(field, new Object[] {holder}, word, 0, 1);
      return word[0];
    }
    try {
      if (type == ScalarType.FLOAT) {
        return Float.floatToRawIntBits(field.getFloat(holder));
      } else if (type == ScalarType.DOUBLE) {
        return Double.doubleToRawLongBits(field.getDouble(holder));
      } else if (type == ScalarType.BOOLEAN) {
        return field.getBoolean(holder) ? 1 : 0;
      }
      return field.getLong(holder);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  /** Writes a scalar. */
  public void setWord(Object holder, long word) {
    if (!open || isFinal()) {
      RawObjects.write(field, new Object[] {holder}, new long[] {word}, 0, 1);
      return;
    }
    try {
      field.set(holder, type.box(word));
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private boolean isSealedByJvm() {
    Class<?> owner = field.getDeclaringClass();
    return isFinal() && (owner.isRecord() || owner.isHidden());
  }
}
