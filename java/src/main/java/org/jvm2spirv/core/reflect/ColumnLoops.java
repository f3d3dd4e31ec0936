package org.jvm2spirv.core.reflect;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The loops between one primitive field and its column, whose index 0 is row {@code from}. */
abstract class ColumnLoops {
  private static final byte[] TEMPLATE = ClassBytes.of(ColumnLoopsTemplate.class);

  /**
   * Defines a copy of the template for one field. The handles are constants there, so the JIT
   * compiler reduces each call to a plain load or store.
   *
   * @param getter {@code (Object)long}
   * @param setter {@code (Object, long)void}, or null
   */
  static ColumnLoops specialise(MethodHandle getter, MethodHandle setter, int width)
      throws ReflectiveOperationException {
    Class<?> copy =
        MethodHandles.lookup()
            .defineHiddenClassWithClassData(TEMPLATE, Arrays.asList(getter, setter, width), true)
            .lookupClass();
    return (ColumnLoops) copy.getDeclaredConstructor().newInstance();
  }

  abstract void gather(Object[] rows, int from, int to, ByteBuffer column);

  abstract void scatter(Object[] rows, int from, int to, ByteBuffer column);
}
