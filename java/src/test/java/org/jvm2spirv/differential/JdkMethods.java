package org.jvm2spirv.differential;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The numeric methods of the running JDK that a device must compute exactly. */
public final class JdkMethods {
  private static final List<Class<?>> OWNERS =
      List.of(
          Math.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          Short.class,
          Byte.class,
          Objects.class);

  /** These are tested against their error bounds instead. */
  private static final Set<String> INEXACT =
      Set.of(
          "random", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
          "exp", "expm1", "log", "log10", "log1p", "pow", "cbrt", "hypot");

  private static final Set<String> SHOW_NAN_BITS =
      Set.of("floatToRawIntBits", "doubleToRawLongBits", "floatToFloat16", "copySign");

  private JdkMethods() {}

  /** Every public static method from primitives to a primitive, in a fixed order. */
  public static List<Method> exact() {
    return OWNERS.stream()
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(JdkMethods::isNumeric)
        .filter(method -> !INEXACT.contains(method.getName()))
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }

  /** Whether the result can depend on the sign or payload of a NaN, which Java leaves open. */
  public static boolean showsNanBits(Method method) {
    return SHOW_NAN_BITS.contains(method.getName());
  }

  private static boolean isNumeric(Method method) {
    return Modifier.isPublic(method.getModifiers())
        && Modifier.isStatic(method.getModifiers())
        && method.getReturnType().isPrimitive()
        && Arrays.stream(method.getParameterTypes()).allMatch(Class::isPrimitive);
  }
}
