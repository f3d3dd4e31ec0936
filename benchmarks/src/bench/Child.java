package bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs other programs. */
public final class Child {
  private static final int PATIENCE_SECONDS = 120;

  private Child() {}

  /** Runs the program and gives its last line. If it fails, throws with all that it printed. */
  public static String run(Session session, ProcessBuilder program)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile(session.scratch(), "child", ".log");
    Path errors = Files.createTempFile(session.scratch(), "child", ".log");
    Process process = program.redirectOutput(log.toFile()).redirectError(errors.toFile()).start();
    if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
    int status = process.waitFor();
    String output = Files.readString(log).strip();
    if (status != 0) {
      throw new IOException(
          program.command().get(0)
              + " ended with status "
              + status
              + ":\n"
              + output
              + "\n"
              + Files.readString(errors));
    }
    return output.substring(output.lastIndexOf('\n') + 1);
  }

  /** Runs a program whose last line is a median in milliseconds and a spread. */
  public static Sample sample(Session session, ProcessBuilder program)
      throws IOException, InterruptedException {
    String[] words = run(session, program).split(" ");
    return new Sample(Double.parseDouble(words[0]), Double.parseDouble(words[1]));
  }

  /** The driver's own time for a job of {@code native/driver.c}. */
  static Sample ofDriver(Session session, String... job) throws IOException, InterruptedException {
    ProcessBuilder program =
        new ProcessBuilder(
            session.home().resolve("driver").toString(), session.device().name().strip());
    program.command().addAll(List.of(job));
    return sample(session, program);
  }

  /** The program of that name on the path, or null. */
  public static String find(String name) {
    for (String folder : System.getenv("PATH").split(File.pathSeparator)) {
      if (Files.isExecutable(Path.of(folder, name))) {
        return Path.of(folder, name).toString();
      }
    }
    return null;
  }

  static boolean hasAparapi(Session session) {
    return Files.isDirectory(session.home().resolve("aparapi"));
  }

  /** A program on Aparapi. Its first argument is the device's name. */
  static ProcessBuilder onAparapi(Session session, Class<?> main, String... arguments) {
    String classes =
        session.home().resolve("bench.jar")
            + File.pathSeparator
            + session.home().resolve("aparapi/*");
    ProcessBuilder program = java(session, List.of("-cp", classes), main, arguments);
    // Aparapi does not defend the JVM's signal handlers against the driver, and crashes without it.
    program
        .environment()
        .put("LD_PRELOAD", Path.of(System.getProperty("java.home"), "lib/libjsig.so").toString());
    return program;
  }

  /** The same on this library, with this JVM's settings and one more. */
  static ProcessBuilder onOurs(Session session, Class<?> main, String setting) {
    List<String> options = new ArrayList<>(List.of("-cp", System.getProperty("java.class.path")));
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith("jvm2spirv.")) {
        options.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    options.add(setting);
    return java(session, options, main);
  }

  private static ProcessBuilder java(
      Session session, List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin/java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(options);
    command.addAll(List.of(main.getName(), session.device().name().strip()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).directory(session.scratch().toFile());
  }
}
