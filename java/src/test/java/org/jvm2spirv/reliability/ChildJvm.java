package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class's main method in a JVM of its own, with the settings of this one. */
final class ChildJvm {
  static final Path BUILD = Path.of(System.getProperty("jvm2spirv.root"), "build");
  private static final int TIMEOUT_MINUTES = 15;

  private final List<String> command = new ArrayList<>();
  private final ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);

  ChildJvm(String... options) {
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-ea", "--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    for (String key : List.of("root", "cache", "device", "fallback")) {
      String value = System.getProperty("jvm2spirv." + key);
      if (value != null) {
        command.add("-Djvm2spirv." + key + "=" + value);
      }
    }
    command.addAll(List.of(options));
  }

  ChildJvm environment(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  /** Starts the JVM through another program. */
  ChildJvm through(String... program) {
    command.addAll(0, List.of(program));
    return this;
  }

  Process start(Class<?> main, Object... arguments) throws IOException {
    command.add(main.getName());
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return builder.start();
  }

  /** What it prints. It must end with this status. */
  String run(int status, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("child", ".log");
    try {
      builder.redirectOutput(log.toFile());
      Process process = start(main, arguments);
      if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
        process.destroyForcibly();
        fail("the JVM hangs: " + Files.readString(log));
      }
      String printed = Files.readString(log).strip();
      assertEquals(status, process.exitValue(), printed);
      return printed;
    } finally {
      Files.delete(log);
    }
  }

  /** It must print "ok" and nothing else. */
  void expectOk(Class<?> main, Object... arguments) throws IOException, InterruptedException {
    assertEquals("ok", run(0, main, arguments));
  }
}
