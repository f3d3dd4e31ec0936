package org.jvm2spirv.core.device;

/** What the compiler compiles for {@link java.lang.reflect.Array}, through which Scala iterates. */
final class ArraySubstitutes {
  private ArraySubstitutes() {}

  /** Which arrays a call can be given is known at compile time, so one branch remains. */
  static int getLength(Object array) {
    if (array instanceof boolean[] typed) {
      return typed.length;
    } else if (array instanceof byte[] typed) {
      return typed.length;
    } else if (array instanceof char[] typed) {
      return typed.length;
    } else if (array instanceof short[] typed) {
      return typed.length;
    } else if (array instanceof int[] typed) {
      return typed.length;
    } else if (array instanceof long[] typed) {
      return typed.length;
    } else if (array instanceof float[] typed) {
      return typed.length;
    } else if (array instanceof double[] typed) {
      return typed.length;
    } else if (array instanceof Object[] typed) {
      return typed.length;
    } else if (array == null) {
      throw new NullPointerException();
    }
    throw new IllegalArgumentException("Argument is not an array");
  }
}
