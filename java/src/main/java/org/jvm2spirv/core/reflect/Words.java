package org.jvm2spirv.core.reflect;

import static java.lang.invoke.MethodHandles.explicitCastArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;

/** Converts between words, typed values and the elements of a column. */
public final class Words {
  private Words() {}

  /** Reads an element of {@code width} bytes. Only that many bytes of the word are significant. */
  public static long get(ByteBuffer column, int index, int width) {
    return switch (width) {
      case 1 -> column.get(index);
      case 2 -> column.getShort(index * 2);
      case 4 -> column.getInt(index * 4);
      default -> column.getLong(index * 8);
    };
  }

  /** Writes an element of {@code width} bytes. */
  public static void put(ByteBuffer column, int index, int width, long word) {
    switch (width) {
      case 1 -> column.put(index, (byte) word);
      case 2 -> column.putShort(index * 2, (short) word);
      case 4 -> column.putInt(index * 4, (int) word);
      default -> column.putLong(index * 8, word);
    }
  }

  /** A handle from a primitive to its word. */
  static MethodHandle encoder(Class<?> type) throws ReflectiveOperationException {
    MethodHandle bits = MethodHandles.identity(type);
    if (type == float.class) {
      bits = find(Float.class, "floatToRawIntBits", int.class, type);
    } else if (type == double.class) {
      bits = find(Double.class, "doubleToRawLongBits", long.class, type);
    }
    return explicitCastArguments(bits, methodType(long.class, type));
  }

  /** A handle from a word to a primitive. */
  static MethodHandle decoder(Class<?> type) throws ReflectiveOperationException {

    MethodHandle value = MethodHandles.identity(type);
    if (type == float.class) {
      value = find(Float.class, "intBitsToFloat", type, int.class);
    } else if (type == double.class) {
      value = find(Double.class, "longBitsToDouble", type, long.class);
    }
    return explicitCastArguments(value, methodType(type, long.class));
  }

  /** Adapts a getter of a primitive to {@code (Object)long}. */
  static MethodHandle fromGetter(MethodHandle getter) throws ReflectiveOperationException {
    return filterReturnValue(getter, encoder(getter.type().returnType()))
        .asType(methodType(long.class, Object.class));
  }

  /** Adapts a setter of a primitive to {@code (Object, long)void}. */
  static MethodHandle fromSetter(MethodHandle setter) throws ReflectiveOperationException {
    return MethodHandles.filterArguments(setter, 1, decoder(setter.type().parameterType(1)))
        .asType(methodType(void.class, Object.class, long.class));
  }

  /** Passes on what a method handle threw, which is never a checked exception. */
  static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }

  private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?> parameter)
      throws ReflectiveOperationException {
    return MethodHandles.publicLookup().findStatic(owner, name, methodType(result, parameter));
  }
}
