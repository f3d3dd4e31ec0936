package com.aparapi;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Makes the {@link ItemLoop} of each kernel class. */
final class ItemLoops {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  /** The type of a reset: it takes the kernel that runs, and the pristine one. */
  private static final MethodType RESET = methodType(void.class, Kernel.class, Kernel.class);

  private static final ClassValue<ItemLoop> LOOPS =
      new ClassValue<>() {
        @Override
        protected ItemLoop computeValue(Class<?> type) {
          try (InputStream template =
              ItemLoops.class.getResourceAsStream("ItemLoopTemplate.class")) {
            MethodHandle reset = reset(KernelFields.of(type));
            Class<?> loop =
                LOOKUP
                    .defineHiddenClassWithClassData(template.readAllBytes(), reset, true)
                    .lookupClass();
            return (ItemLoop) loop.getDeclaredConstructor().newInstance();
          } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(
                "cannot prepare " + type.getName() + " for Java threads", e);
          }
        }
      };

  private ItemLoops() {}

  static ItemLoop of(Class<? extends Kernel> kernelClass) {
    return LOOPS.get(kernelClass);
  }

  /** The handle with which that hidden class was defined. */
  static MethodHandle resetOf(MethodHandles.Lookup loop) {
    try {
      return MethodHandles.classData(loop, ConstantDescs.DEFAULT_NAME, MethodHandle.class);
    } catch (IllegalAccessException e) {
      throw new AssertionError("a class may read its own data", e);
    }
  }

  /** Undoes what the last work-item did to the kernel's own fields and private arrays. */
  private static MethodHandle reset(KernelFields fields) throws ReflectiveOperationException {
    List<MethodHandle> steps = new ArrayList<>();
    for (Field field : fields.assignable) {
      steps.add(restore(field));
    }
    for (KernelFields.PrivateArray array : fields.privates) {
      Object zeros = Array.newInstance(array.field().getType().getComponentType(), array.length());
      MethodHandle fill =
          own("overwrite", methodType(void.class, Object.class, Object.class)).bindTo(zeros);
      MethodHandle clear =
          MethodHandles.filterArguments(fill, 0, getter(array.field(), Object.class));
      steps.add(MethodHandles.dropArguments(clear, 1, Kernel.class));
    }
    return inSequence(steps);
  }

  /** Stores only if the field has changed, so that in most kernels it stays a loop invariant. */
  private static MethodHandle restore(Field field) throws ReflectiveOperationException {
    Class<?> type = field.getType();
    Class<?> compared =
        !type.isPrimitive()
            ? Object.class
            : type == float.class || type == double.class ? double.class : long.class;
    MethodHandle value = getter(field, compared);
    MethodHandle unchanged =
        MethodHandles.filterArguments(
            own("same", methodType(boolean.class, compared, compared)), 0, value, value);
    MethodHandle store =
        MethodHandles.filterArguments(LOOKUP.unreflectSetter(field), 1, getter(field, type));
    return MethodHandles.guardWithTest(unchanged, MethodHandles.empty(RESET), store.asType(RESET));
  }

  /** A balanced tree, since the JIT compiler inlines only so deep. */
  private static MethodHandle inSequence(List<MethodHandle> steps) {
    if (steps.size() <= 1) {
      return steps.isEmpty() ? MethodHandles.empty(RESET) : steps.get(0);
    }
    int half = steps.size() / 2;
    return MethodHandles.foldArguments(
        inSequence(steps.subList(half, steps.size())), inSequence(steps.subList(0, half)));
  }

  private static MethodHandle getter(Field field, Class<?> result) throws IllegalAccessException {
    return MethodHandles.explicitCastArguments(
        LOOKUP.unreflectGetter(field), methodType(result, Kernel.class));
  }

  private static MethodHandle own(String name, MethodType type)
      throws ReflectiveOperationException {
    return LOOKUP.findStatic(ItemLoops.class, name, type);
  }

  static void overwrite(Object source, Object target) {
    if (target != null) {
      System.arraycopy(source, 0, target, 0, Array.getLength(target));
    }
  }

  static boolean same(Object a, Object b) {
    return a == b;
  }

  static boolean same(long a, long b) {
    return a == b;
  }

  static boolean same(double a, double b) {
    return Double.doubleToRawLongBits(a) == Double.doubleToRawLongBits(b);
  }
}
