package bench;

import bench.workloads.Matmul;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command stops before the driver, so its time and memory are this compiler's alone. */
final class CompileCost {
  private static final List<String> FORMATS = List.of("spirv", "ptx");
  private static final String CLASSES = System.getProperty("java.class.path");
  private static final int STATEMENTS = 24;
  private static final List<String> PATTERNS =
      List.of(
          "s = s * 0.5f + a[i + #] * b[(i + #) % n];",
          "if (a[i + #] > s) { s += b[i * n + #]; } else { c[i] = s; }",
          "for (int k = 0; k < n; k++) { s += a[i * n + k] * b[k + #]; }");

  private CompileCost() {}

  static void run(Session session) throws IOException, InterruptedException {
    if (Child.find("jvm2spirv") == null || Child.find("javac") == null) {
      session.report().note("Compile time was not measured: it needs jvm2spirv and javac.");
      return;
    }
    String matmul = Matmul.class.getName();
    Race typical = new Race(session.scale());
    long peak = 0;
    for (String format : FORMATS) {
      List<String> command = command(session, CLASSES, matmul, format);
      typical.add("--emit=" + format, () -> runChecked(session, command));
      List<String> watched = new ArrayList<>(command);
      watched.add(0, session.home().resolve("peak").toString());
      peak = Math.max(peak, Long.parseLong(Child.run(session, new ProcessBuilder(watched))));
    }
    session.report().add("The jvm2spirv command on matmul, from start to exit", typical.run());
    session.report().note("Its memory peaks at " + peak / 1024 + " MiB.");

    String folder = session.scratch().toString();
    Path source = session.scratch().resolve("Kernels.java");
    Files.writeString(source, kernel(STATEMENTS) + kernel(10 * STATEMENTS));
    runChecked(session, List.of("javac", "-cp", CLASSES, "-d", folder, source.toString()));
    for (String format : FORMATS) {
      Race growth = new Race(session.scale());
      for (int size : new int[] {STATEMENTS, 10 * STATEMENTS}) {
        List<String> command = command(session, folder, "Kernel" + size, format);
        growth.add(size + " statements, --emit=" + format, () -> runChecked(session, command));
      }
      session.report().add("The command on ten times the bytecode", growth.run());
    }
  }

  private static String kernel(int statements) {
    StringBuilder text = new StringBuilder("class Kernel" + statements);
    text.append(" extends com.aparapi.Kernel { float[] a, b, c; int n;\n");
    text.append("public void run() { int i = getGlobalId(); float s = 0;\n");
    for (int i = 0; i < statements; i++) {
      text.append(PATTERNS.get(i % PATTERNS.size()).replace("#", String.valueOf(i))).append('\n');
    }
    return text.append("c[i] = s; } }\n").toString();
  }

  private static List<String> command(Session session, String classes, String name, String format) {
    String output = session.scratch().resolve("kernel").toString();
    return List.of("jvm2spirv", "-cp", classes, name, "--emit=" + format, "-o", output);
  }

  private static void runChecked(Session session, List<String> command) {
    try {
      Child.run(session, new ProcessBuilder(command));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
