package org.jvm2spirv.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.jvm2spirv.differential.Javac;
import org.jvm2spirv.differential.KernelLoader;

/** Java expressions over {@link Operands}, compiled into a few kernels. */
final class Formulas {
  private static final int PER_KERNEL = 100;

  private static final String CLASS =
      """
      public class Formulas%d extends %s {
        public Formulas%1$d() { super(%d); }
        public String name(int number) { return new String[] {%s}[number]; }
        public long compute(int number, int item) {
          long j0 = longs[0][item], j1 = longs[1][item], j2 = longs[2][item];
          float f0 = floats[0][item], f1 = floats[1][item], f2 = floats[2][item];
          double d0 = doubles[0][item], d1 = doubles[1][item], d2 = doubles[2][item];
          switch (number) {
      %s
            default: return 0;
          }
        }
        static long word(boolean value) { return value ? 1 : 0; }
        static long word(long value) { return value; }
        static long word(float value) { return Float.floatToIntBits(value); }
        static long word(double value) { return bits(value); }
      }
      """;

  private Formulas() {}

  /** An expression for operand 0, 1 or 2, of a numeric type. */
  static String operand(Class<?> type, int position) {
    String name = type == float.class ? "f" : type == double.class ? "d" : "j";
    return "(" + type + ") " + name + position;
  }

  /** One test for each expression. */
  static Stream<DynamicTest> tests(List<String> expressions, Path folder) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (int start = 0; start < expressions.size(); start += PER_KERNEL) {
      List<String> some =
          expressions.subList(start, Math.min(start + PER_KERNEL, expressions.size()));
      Path file = folder.resolve("Formulas" + sources.size() + ".java");
      sources.add(Files.writeString(file, source(sources.size(), some)));
    }
    Javac.compile(sources, folder);
    KernelLoader loader = new KernelLoader(List.of(folder));
    return sources.stream()
        .map(source -> loader.twins("Formulas" + sources.indexOf(source), Cases.class))
        .flatMap(Cases::tests)
        .onClose(loader::close);
  }

  private static String source(int number, List<String> expressions) {
    StringBuilder names = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < expressions.size(); i++) {
      names.append('"').append(expressions.get(i)).append("\", ");
      cases.append("      case %d: return word(%s);%n".formatted(i, expressions.get(i)));
    }
    return CLASS.formatted(number, Operands.class.getName(), expressions.size(), names, cases);
  }
}
