package org.jvm2spirv.differential;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** The running JDK's compiler, called in this process. */
public final class Javac {
  private static final int ABNORMAL_EXIT = 4;

  /** A fault in javac itself. */
  public static final class Crash extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Crash(String message) {
      super(message);
    }
  }

  private Javac() {}

  /**
   * Compiles the sources against this JVM's class path.
   *
   * @throws IllegalArgumentException with the compiler's messages, if they are not valid Java
   */
  public static void compile(List<Path> sources, Path output, String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-proc:none", "-nowarn", "-d", output.toString()));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
    sources.forEach(source -> arguments.add(source.toString()));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String[] line = arguments.toArray(String[]::new);
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, line);
    if (status != 0) {
      String text = messages.toString(StandardCharsets.UTF_8);
      throw status == ABNORMAL_EXIT ? new Crash(text) : new IllegalArgumentException(text);
    }
  }
}
