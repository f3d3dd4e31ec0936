package org.jvm2spirv.fuzz;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jvm2spirv.fuzz.grammar.Code;
import org.jvm2spirv.fuzz.grammar.Generator;
import org.jvm2spirv.fuzz.grammar.Grammar;

/**
 * The class {@code p<number>.Program}.
 *
 * @param kernels a sequence of the kernels' bodies
 */
record Program(int number, long seed, Code kernels) {
  private static final String HEADER =
      """
      package %s;

      import java.util.*;
      import java.util.function.*;
      import org.jvm2spirv.fuzz.fixture.*;
      import org.jvm2spirv.fuzz.fixture.Model.*;

      """;

  /** Depends on nothing but its arguments and the JDK's version. */
  static Program generate(Grammar grammar, long campaignSeed, int number) {
    SplittableRandom random = new SplittableRandom(campaignSeed * 1_000_003 + number);
    long seed = random.nextLong();
    Family family = Family.of(number);
    Generator generator = new Generator(grammar, seed);
    List<Code> kernels =
        Stream.generate(() -> family.size / 2 + random.nextInt(family.size + 1))
            .limit(family.kernels)
            .map(size -> generator.derive(family.startSymbol(seed), size))
            .toList();
    return new Program(number, seed, Code.sequence(kernels));
  }

  Program with(Code otherKernels) {
    return new Program(number, seed, otherKernels);
  }

  /** The feature of each rule that was used. */
  Stream<String> features() {
    return kernels.nodes().filter(node -> node.kind() == Code.Kind.EXPANSION).map(Code::feature);
  }

  String packageName() {
    return "p" + number;
  }

  String source() {
    Family family = Family.of(number);
    String body =
        "public final class Program extends %s { public Program() { super(%dL, %d); } %s %s }"
            .formatted(
                family.superclass.getSimpleName(),
                seed,
                kernels.children().size(),
                family == Family.PLAIN ? "public void run() {" + kernels.inPlace() + "}" : batch(),
                kernels.members());
    return HEADER.formatted(packageName()) + Layout.of(body);
  }

  private String batch() {
    StringBuilder cases = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    for (int k = 0; k < kernels.children().size(); k++) {
      cases.append("case %d -> kernel%1$d(i, l, f, d);".formatted(k));
      methods.append("void kernel%d(int i, long l, float f, double d) {".formatted(k));
      methods.append(kernels.children().get(k).inPlace()).append('}');
    }
    return "protected void dispatch(int i, long l, float f, double d) { switch (which) { %s } } %s"
            .formatted(cases, methods)
        + "protected int inherited(int x) { return super.inherited(x) ^ x; }";
  }
}
