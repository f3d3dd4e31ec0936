package org.jvm2spirv.core.device;

/**
 * The scalar built-in functions of OpenCL C that {@code @OpenCLMapping} may name and that neither
 * the math library, {@link Math} nor Aparapi's kernel has. {@code absDiff} is {@code abs_diff}.
 */
final class BuiltIns {
  private BuiltIns() {}

  static int absDiff(int a, int b) {
    return Math.max(a, b) - Math.min(a, b);
  }

  static long absDiff(long a, long b) {
    return Math.max(a, b) - Math.min(a, b);
  }

  static int addSat(int a, int b) {
    return saturate((long) a + b);
  }

  static int subSat(int a, int b) {
    return saturate((long) a - b);
  }

  static int madSat(int a, int b, int c) {
    return saturate((long) a * b + c);
  }

  static int hadd(int a, int b) {
    return (a & b) + ((a ^ b) >> 1);
  }

  static int rhadd(int a, int b) {
    return (a | b) - ((a ^ b) >> 1);
  }

  static int mul24(int a, int b) {
    return a * b;
  }

  static int mad24(int a, int b, int c) {
    return a * b + c;
  }

  static int mulHi(int a, int b) {
    return (int) ((long) a * b >> Integer.SIZE);
  }

  static long mulHi(long a, long b) {
    return Math.multiplyHigh(a, b);
  }

  static int madHi(int a, int b, int c) {
    return mulHi(a, b) + c;
  }

  static int rotate(int bits, int distance) {
    return Integer.rotateLeft(bits, distance);
  }

  static long rotate(long bits, long distance) {
    return Long.rotateLeft(bits, (int) distance);
  }

  static int ctz(int bits) {
    return Integer.numberOfTrailingZeros(bits);
  }

  static long ctz(long bits) {
    return Long.numberOfTrailingZeros(bits);
  }

  static int clamp(int x, int low, int high) {
    return Math.min(Math.max(x, low), high);
  }

  static long clamp(long x, long low, long high) {
    return Math.min(Math.max(x, low), high);
  }

  static float clamp(float x, float low, float high) {
    return Math.min(x > low ? x : low, high);
  }

  static double clamp(double x, double low, double high) {
    return Math.min(x > low ? x : low, high);
  }

  static float mix(float from, float to, float share) {
    return from + (to - from) * share;
  }

  static double mix(double from, double to, double share) {
    return from + (to - from) * share;
  }

  static float step(float edge, float x) {
    return x < edge ? 0 : 1;
  }

  static double step(double edge, double x) {
    return x < edge ? 0 : 1;
  }

  static float smoothstep(float from, float to, float x) {
    float share = clamp((x - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
  }

  static double smoothstep(double from, double to, double x) {
    double share = clamp((x - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
  }

  static float sign(float x) {
    return Float.isNaN(x) ? 0 : Math.signum(x);
  }

  static double sign(double x) {
    return Double.isNaN(x) ? 0 : Math.signum(x);
  }

  static float divide(float x, float y) {
    return x / y;
  }

  static float recip(float x) {
    return 1 / x;
  }

  private static int saturate(long x) {
    return (int) clamp(x, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }
}
