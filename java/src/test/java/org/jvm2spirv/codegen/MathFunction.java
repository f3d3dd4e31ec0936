package org.jvm2spirv.codegen;

import org.jvm2spirv.core.device.DeviceMath;

/** The functions that come from a device's library, with the bounds that docs/java.md gives. */
enum MathFunction {
  ACOS(4),
  ACOSPI(5),
  ASIN(4),
  ASINPI(5),
  ATAN(5),
  ATAN2(6),
  ATAN2PI(6),
  ATANPI(5),
  CBRT(2),
  COS(4),
  COSH(4),
  COSPI(4),
  EXP(3),
  EXP10(3),
  EXP2(3),
  EXPM1(3),
  HYPOT(4),
  LOG(3),
  LOG10(3),
  LOG1P(2),
  LOG2(3),
  POW(16),
  REMAINDER(0),
  RSQRT(2),
  SIN(4),
  SINH(4),
  SINPI(4),
  TAN(5),
  TANH(5),
  TANPI(6);

  final int ulps;

  MathFunction(int ulps) {
    this.ulps = ulps;
  }

  double apply(double x, double y) {
    return switch (this) {
      case ACOS -> Math.acos(x);
      case ACOSPI -> DeviceMath.acospi(x);
      case ASIN -> Math.asin(x);
      case ASINPI -> DeviceMath.asinpi(x);
      case ATAN -> Math.atan(x);
      case ATAN2 -> Math.atan2(x, y);
      case ATAN2PI -> DeviceMath.atan2pi(x, y);
      case ATANPI -> DeviceMath.atanpi(x);
      case CBRT -> Math.cbrt(x);
      case COS -> Math.cos(x);
      case COSH -> Math.cosh(x);
      case COSPI -> DeviceMath.cospi(x);
      case EXP -> Math.exp(x);
      case EXP10 -> DeviceMath.exp10(x);
      case EXP2 -> DeviceMath.exp2(x);
      case EXPM1 -> Math.expm1(x);
      case HYPOT -> Math.hypot(x, y);
      case LOG -> Math.log(x);
      case LOG10 -> Math.log10(x);
      case LOG1P -> Math.log1p(x);
      case LOG2 -> DeviceMath.log2(x);
      case POW -> Math.pow(x, y);
      case REMAINDER -> Math.IEEEremainder(x, y);
      case RSQRT -> DeviceMath.rsqrt(x);
      case SIN -> Math.sin(x);
      case SINH -> Math.sinh(x);
      case SINPI -> DeviceMath.sinpi(x);
      case TAN -> Math.tan(x);
      case TANH -> Math.tanh(x);
      case TANPI -> DeviceMath.tanpi(x);
    };
  }

  float apply(float x, float y) {
    return switch (this) {
      case ACOS -> DeviceMath.acos(x);
      case ACOSPI -> DeviceMath.acospi(x);
      case ASIN -> DeviceMath.asin(x);
      case ASINPI -> DeviceMath.asinpi(x);
      case ATAN -> DeviceMath.atan(x);
      case ATAN2 -> DeviceMath.atan2(x, y);
      case ATAN2PI -> DeviceMath.atan2pi(x, y);
      case ATANPI -> DeviceMath.atanpi(x);
      case CBRT -> DeviceMath.cbrt(x);
      case COS -> DeviceMath.cos(x);
      case COSH -> DeviceMath.cosh(x);
      case COSPI -> DeviceMath.cospi(x);
      case EXP -> DeviceMath.exp(x);
      case EXP10 -> DeviceMath.exp10(x);
      case EXP2 -> DeviceMath.exp2(x);
      case EXPM1 -> DeviceMath.expm1(x);
      case HYPOT -> DeviceMath.hypot(x, y);
      case LOG -> DeviceMath.log(x);
      case LOG10 -> DeviceMath.log10(x);
      case LOG1P -> DeviceMath.log1p(x);
      case LOG2 -> DeviceMath.log2(x);
      case POW -> DeviceMath.pow(x, y);
      case REMAINDER -> DeviceMath.remainder(x, y);
      case RSQRT -> DeviceMath.rsqrt(x);
      case SIN -> DeviceMath.sin(x);
      case SINH -> DeviceMath.sinh(x);
      case SINPI -> DeviceMath.sinpi(x);
      case TAN -> DeviceMath.tan(x);
      case TANH -> DeviceMath.tanh(x);
      case TANPI -> DeviceMath.tanpi(x);
    };
  }
}
