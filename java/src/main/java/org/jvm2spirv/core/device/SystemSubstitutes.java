package org.jvm2spirv.core.device;

/** What the compiler compiles for the native methods of {@link System}. */
final class SystemSubstitutes {
  private SystemSubstitutes() {}

  /** Which arrays a call can be given is known at compile time, so one branch remains. */
  static void arraycopy(Object source, int from, Object target, int to, int count) {
    if (source == null || target == null) {
      throw new NullPointerException();
    }
    // Within one array, an element is read before it is overwritten.
    boolean backwards = source == target && from < to;
    int first = backwards ? count - 1 : 0;
    int step = backwards ? -1 : 1;
    if (source instanceof boolean[] in && target instanceof boolean[] out) {
      checkRanges("boolean", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof byte[] in && target instanceof byte[] out) {
      checkRanges("byte", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof char[] in && target instanceof char[] out) {
      checkRanges("char", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof short[] in && target instanceof short[] out) {
      checkRanges("short", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof int[] in && target instanceof int[] out) {
      checkRanges("int", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof long[] in && target instanceof long[] out) {
      checkRanges("long", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof float[] in && target instanceof float[] out) {
      checkRanges("float", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof double[] in && target instanceof double[] out) {
      checkRanges("double", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else if (source instanceof Object[] in && target instanceof Object[] out) {
      checkRanges("object array", in.length, from, out.length, to, count);
      for (int i = 0; i < count; i++) {
        out[to + first + i * step] = in[from + first + i * step];
      }
    } else {
      throw new ArrayStoreException(
          "arraycopy: type mismatch: can not copy "
              + kindOf(source)
              + "[] into "
              + kindOf(target)
              + "[]");
    }
  }

  private static String kindOf(Object array) {
    if (array instanceof boolean[]) {
      return "boolean";
    }
    if (array instanceof byte[]) {
      return "byte";
    }
    if (array instanceof char[]) {
      return "char";
    }
    if (array instanceof short[]) {
      return "short";
    }
    if (array instanceof int[]) {
      return "int";
    }
    if (array instanceof long[]) {
      return "long";
    }
    if (array instanceof float[]) {
      return "float";
    }
    if (array instanceof double[]) {
      return "double";
    }
    return "object array";
  }

  private static void checkRanges(
      String kind, int sourceLength, int from, int targetLength, int to, int count) {
    if (from < 0) {
      throw outOfBounds("source", from, kind, sourceLength);
    }
    if (to < 0) {
      throw outOfBounds("destination", to, kind, targetLength);
    }
    if (count < 0) {
      throw new ArrayIndexOutOfBoundsException("arraycopy: length " + count + " is negative");
    }
    if ((long) from + count > sourceLength) {
      throw outOfBounds("last source", (long) from + count, kind, sourceLength);
    }
    if ((long) to + count > targetLength) {
      throw outOfBounds("last destination", (long) to + count, kind, targetLength);
    }
  }

  private static RuntimeException outOfBounds(String side, long index, String kind, int length) {
    return new ArrayIndexOutOfBoundsException(
        "arraycopy: "
            + side
            + " index "
            + index
            + " out of bounds for "
            + kind
            + "["
            + length
            + "]");
  }
}
