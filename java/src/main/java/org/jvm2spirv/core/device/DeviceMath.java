package org.jvm2spirv.core.device;

/**
 * The functions that {@link Math} lacks, or has only for doubles. The compiler replaces a method
 * that has the name of an OpenCL function by the device's; a JVM runs the bodies here.
 */
public final class DeviceMath {
  private static final double LN_2 = 0.6931471805599453;

  private DeviceMath() {}

  public static float sin(float x) {
    return (float) Math.sin(x);
  }

  public static float cos(float x) {
    return (float) Math.cos(x);
  }

  public static float tan(float x) {
    return (float) Math.tan(x);
  }

  public static float asin(float x) {
    return (float) Math.asin(x);
  }

  public static float acos(float x) {
    return (float) Math.acos(x);
  }

  public static float atan(float x) {
    return (float) Math.atan(x);
  }

  public static float atan2(float y, float x) {
    return (float) Math.atan2(y, x);
  }

  public static float sinh(float x) {
    return (float) Math.sinh(x);
  }

  public static float cosh(float x) {
    return (float) Math.cosh(x);
  }

  public static float tanh(float x) {
    return (float) Math.tanh(x);
  }

  public static float exp(float x) {
    return (float) Math.exp(x);
  }

  public static float expm1(float x) {
    return (float) Math.expm1(x);
  }

  public static float log(float x) {
    return (float) Math.log(x);
  }

  public static float log10(float x) {
    return (float) Math.log10(x);
  }

  public static float log1p(float x) {
    return (float) Math.log1p(x);
  }

  public static float pow(float x, float y) {
    return (float) Math.pow(x, y);
  }

  public static float hypot(float x, float y) {
    return (float) Math.hypot(x, y);
  }

  public static float cbrt(float x) {
    return (float) Math.cbrt(x);
  }

  public static float remainder(float x, float y) {
    return (float) Math.IEEEremainder(x, y);
  }

  public static float rsqrt(float x) {
    return (float) rsqrt((double) x);
  }

  public static double rsqrt(double x) {
    return 1 / Math.sqrt(x);
  }

  public static float exp2(float x) {
    return (float) exp2((double) x);
  }

  public static double exp2(double x) {
    return Math.pow(2, x);
  }

  public static float exp10(float x) {
    return (float) exp10((double) x);
  }

  public static double exp10(double x) {
    return Math.pow(10, x);
  }

  public static float log2(float x) {
    return (float) log2((double) x);
  }

  public static double log2(double x) {
    if (!(x > 0) || x == Double.POSITIVE_INFINITY) {
      return Math.log(x);
    }
    // Splitting off the nearest power of two makes the powers of two exact.
    int exponent = (int) Math.rint(Math.log(x) / LN_2);
    return exponent + Math.log(Math.scalb(x, -exponent)) / LN_2;
  }

  public static float asinpi(float x) {
    return (float) asinpi((double) x);
  }

  public static double asinpi(double x) {
    return Math.asin(x) / Math.PI;
  }

  public static float acospi(float x) {
    return (float) acospi((double) x);
  }

  public static double acospi(double x) {
    return Math.acos(x) / Math.PI;
  }

  public static float atanpi(float x) {
    return (float) atanpi((double) x);
  }

  public static double atanpi(double x) {
    return Math.atan(x) / Math.PI;
  }

  public static float atan2pi(float y, float x) {
    return (float) atan2pi((double) y, (double) x);
  }

  public static double atan2pi(double y, double x) {
    return Math.atan2(y, x) / Math.PI;
  }

  public static float sinpi(float x) {
    return (float) sinpi((double) x);
  }

  public static double sinpi(double x) {
    double turn = Math.IEEEremainder(x, 2);
    double folded = Math.min(Math.abs(turn), 1 - Math.abs(turn));
    return Math.copySign(Math.sin(Math.PI * folded), folded == 0 ? x : turn);
  }

  public static float cospi(float x) {
    return (float) cospi((double) x);
  }

  public static double cospi(double x) {
    double turn = Math.abs(Math.IEEEremainder(x, 2));
    return turn < 0.25 ? Math.cos(Math.PI * turn) : Math.sin(Math.PI * (0.5 - turn));
  }

  public static float tanpi(float x) {
    return (float) tanpi((double) x);
  }

  public static double tanpi(double x) {
    return sinpi(x) / cospi(x);
  }

  // These two are compiled as they stand. Each factor is the sum of two positive floats, which
  // gives a double's accuracy without one, and keeps infinities and signed zeros.

  public static float toRadians(float degrees) {
    return Math.fma(degrees, 0x1.1df46ap-6f, degrees * 0x1.294e9cp-33f);
  }

  public static float toDegrees(float radians) {
    return Math.fma(radians, 0x1.ca5dc0p+5f, radians * 0x1.a63c20p-19f);
  }
}
