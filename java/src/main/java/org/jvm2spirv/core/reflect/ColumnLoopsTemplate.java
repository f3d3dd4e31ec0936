package org.jvm2spirv.core.reflect;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Never used itself: {@link ColumnLoops#specialise} defines copies, each with its own constants.
 */
final class ColumnLoopsTemplate extends ColumnLoops {
  private static final MethodHandle GETTER = (MethodHandle) constant(0);
  private static final MethodHandle SETTER = (MethodHandle) constant(1);
  private static final int WIDTH = (Integer) constant(2);

  private static Object constant(int index) {
    try {
      return MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, List.class)
          .get(index);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  void gather(Object[] rows, int from, int to, ByteBuffer column) {
    try {
      for (int i = 0; i < to - from; i++) {
        Words.put(column, i, WIDTH, (long) GETTER.invokeExact(rows[from + i]));
      }
    } catch (Throwable thrown) {
      throw Words.unchecked(thrown);
    }
  }

  @Override
  void scatter(Object[] rows, int from, int to, ByteBuffer column) {
    try {
      for (int i = 0; i < to - from; i++) {
        SETTER.invokeExact(rows[from + i], Words.get(column, i, WIDTH));
      }
    } catch (Throwable thrown) {
      throw Words.unchecked(thrown);
    }
  }
}
