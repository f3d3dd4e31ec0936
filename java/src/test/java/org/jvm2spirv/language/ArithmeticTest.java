package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.jvm2spirv.language.Formulas.operand;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.jvm2spirv.differential.JdkMethods;

/** Every operator, conversion and exact numeric method, on every pair of edge values. */
class ArithmeticTest {
  private static final List<Class<?>> WIDE =
      List.of(int.class, long.class, float.class, double.class);

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> operators() throws IOException {
    List<String> formulas = new ArrayList<>();
    for (Class<?> type : WIDE) {
      String a = operand(type, 0);
      String b = operand(type, 1);
      boolean integer = type == int.class || type == long.class;
      for (String operator : ("+ - * / % < >= ==" + (integer ? " << >> >>>" : "")).split(" ")) {
        formulas.add(a + " " + operator + " " + b);
      }
      formulas.add("-" + a);
      formulas.add("!(" + a + " > " + b + ")");
      formulas.add(a + " * " + b + " + " + operand(type, 2));
      for (String target : "byte char short int long float double".split(" ")) {
        formulas.add("(" + target + ") " + a);
      }
    }
    return Formulas.tests(formulas, folder);
  }

  @TestFactory
  Stream<DynamicTest> methodsOfThisJdk() throws IOException {
    List<String> calls = JdkMethods.exact().stream().map(ArithmeticTest::call).toList();
    assertTrue(calls.size() > 120, "found only " + calls);
    return Formulas.tests(calls, folder);
  }

  private static String call(Method method) {
    String name = method.getDeclaringClass().getName() + "." + method.getName();
    StringJoiner call = new StringJoiner(", ", name + "(", ")");
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      String operand = operand(types[i], i);
      boolean hideNan = JdkMethods.showsNanBits(method) && i == types.length - 1;
      call.add(hideNan ? "(" + types[i] + ") ordered(" + operand + ")" : operand);
    }
    return call.toString();
  }
}
