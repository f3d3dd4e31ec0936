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
  private static final int TIMEOUT_MINUTES = 15;

  private final List<String> command = new ArrayList<>();
  private final ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);

  ChildJvm(String... options) {
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-ea", "--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData"));
    // Most of these JVMs are too short-lived to gain from the second compiler.
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    for (String key : List.of("root", "cache", "device", "fallback", "natives")) {
      String value = System.getProperty("jvm2spirv." + key);
      if (value != null) {
        command.add("-Djvm2spirv." + key + "=" + value);
      }
    }
    options(options);
  }

  ChildJvm options(String... options) {
    command.addAll(List.of(options));
    return this;
  }

  /** A file of the checkout's build folder. */
  static Path built(String name) {
    return Path.of(System.getProperty("jvm2spirv.root"), "build", name);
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
    return withMain(main, arguments).builder.start();
  }

  private ChildJvm withMain(Class<?> main, Object... arguments) {
    command.add(main.getName());
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return this;
  }

  /** What it prints. It must end with this status. */
  String run(int status, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    return withMain(main, arguments).run(status);
  }

  /** For a command that names what to run in another way. */
  String run(int status) throws IOException, InterruptedException {
    Path log = Files.createTempFile("child", ".log");
    try {
      builder.redirectOutput(log.toFile());
      Process process = builder.start();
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
