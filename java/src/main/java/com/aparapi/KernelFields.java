package com.aparapi;

import com.aparapi.opencl.OpenCL;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** The fields that a kernel class adds to {@link Kernel}, sorted by where their data lives. */
final class KernelFields {
  /** An array field in private memory, and the length that it must not exceed. */
  record PrivateArray(Field field, int length) {}

  private static final Map<Class<?>, Integer> BYTES =
      Map.of(
          boolean.class,
          1,
          byte.class,
          1,
          char.class,
          2,
          short.class,
          2,
          long.class,
          8,
          double.class,
          8);

  private static final ClassValue<KernelFields> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected KernelFields computeValue(Class<?> type) {
          return new KernelFields(type);
        }
      };

  // These three hold instance fields that can be set.
  final List<Field> locals = new ArrayList<>();
  final List<PrivateArray> privates = new ArrayList<>();
  final List<Field> assignable = new ArrayList<>();

  private final List<Field> cleanable = new ArrayList<>();
  private final List<Field> references = new ArrayList<>();
  private boolean sharesScratch;

  private KernelFields(Class<?> kernelClass) {
    for (Class<?> type = kernelClass; type != Kernel.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        add(field);
      }
    }
  }

  static KernelFields of(Class<?> kernelClass) {
    return OF_CLASS.get(kernelClass);
  }

  /**
   * Whether the kernel has a local or private array that its copies cannot each be given: a static
   * one, one in an object that it holds, or one in a module that is not open.
   */
  boolean sharesScratch() {
    return sharesScratch;
  }

  /**
   * Whether the kernel holds an inner object or a lambda of its own. That works on the kernel's
   * arrays, even when a copy of the kernel calls it.
   */
  boolean holdsInnerObject(Kernel kernel) {
    for (Field field : references) {
      Object held = read(field, kernel);
      if (held != null && refersTo(held, kernel)) {
        return true;
      }
    }
    return false;
  }

  long localBytes(Kernel kernel) {
    long bytes = 0;
    for (Field field : locals) {
      bytes += bytesOf(read(field, kernel));
    }
    return bytes;
  }

  /** Replaces each of the used arrays, if its field is not final, by one of length 1. */
  void shrinkArrays(Kernel kernel, Predicate<Field> isUsed) {
    for (Field field : cleanable) {
      if (isUsed.test(field) && read(field, kernel) != null) {
        write(field, kernel, Array.newInstance(field.getType().getComponentType(), 1));
      }
    }
  }

  static Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new AssertionError("the field was made accessible", e);
    }
  }

  static void write(Field field, Kernel kernel, Object value) {
    try {
      field.set(kernel, value);
    } catch (IllegalAccessException e) {
      throw new AssertionError("the field was made accessible", e);
    }
  }

  private void add(Field field) {
    boolean isScratch = isScratch(field);
    boolean isOpen = field.trySetAccessible();
    boolean isOwn = isOpen && !Modifier.isStatic(field.getModifiers());
    boolean isFinal = Modifier.isFinal(field.getModifiers());
    if (isScratch && isOwn && isLocal(field)) {
      locals.add(field);
    } else if (isScratch && isOwn) {
      privates.add(new PrivateArray(field, privateLength(field)));
    } else if (isScratch || holdsScratch(field.getType())) {
      sharesScratch = true;
    } else if (isOpen && !isFinal && field.getType().isArray()) {
      cleanable.add(field);
    }
    if (isOwn && !field.getType().isPrimitive() && !field.getType().isArray()) {
      references.add(field);
    }
    if (isOwn && !isFinal) {
      assignable.add(field);
    }
  }

  private static boolean refersTo(Object holder, Kernel kernel) {
    for (Class<?> type = holder.getClass();
        type.getClassLoader() != null;
        type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getType().isInstance(kernel)
            && field.trySetAccessible()
            && read(field, holder) == kernel) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean holdsScratch(Class<?> type) {
    // The JDK's classes have none, and an array or a primitive has no fields.
    if (type.getClassLoader() != null) {
      for (Field field : type.getDeclaredFields()) {
        if (isScratch(field)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isScratch(Field field) {
    return field.getType().isArray() && (isLocal(field) || privateLength(field) >= 0);
  }

  private static boolean isLocal(Field field) {
    return field.getName().endsWith(Kernel.LOCAL_SUFFIX)
        || field.isAnnotationPresent(Kernel.Local.class)
        || field.isAnnotationPresent(OpenCL.Local.class);
  }

  /** -1 if the field is not private. */
  private static int privateLength(Field field) {
    Kernel.PrivateMemorySpace space = field.getAnnotation(Kernel.PrivateMemorySpace.class);
    if (space != null) {
      return space.value();
    }
    int suffix = field.getName().lastIndexOf(Kernel.PRIVATE_SUFFIX);
    String digits =
        suffix < 0 ? "" : field.getName().substring(suffix + Kernel.PRIVATE_SUFFIX.length());
    return !digits.isEmpty() && digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : -1;
  }

  private static long bytesOf(Object array) {
    if (array == null) {
      return 0;
    }
    Class<?> element = array.getClass().getComponentType();
    if (element.isPrimitive() || element == AtomicInteger.class) {
      return (long) Array.getLength(array) * BYTES.getOrDefault(element, Integer.BYTES);
    }
    long bytes = 0;
    for (Object row : (Object[]) array) {
      bytes += element.isArray() ? bytesOf(row) : 0;
    }
    return bytes;
  }
}
