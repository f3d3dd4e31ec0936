package org.jvm2spirv.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jvm2spirv.differential.Javac;

/** A class-path folder that holds programs, each with its source and classes in its package. */
record Corpus(Path root) {
  /** The options that successive programs get. They change the bytecode, and some messages. */
  private static final List<List<String>> DIALECTS =
      List.of(List.of("-g"), List.of("-XDstringConcat=inline"));

  Path folderOf(Program program) {
    return root.resolve(program.packageName());
  }

  /**
   * Writes and compiles the programs, replacing those of the same numbers.
   *
   * @throws IllegalArgumentException if one is not valid Java
   */
  void add(List<Program> programs) throws IOException {
    for (int dialect = 0; dialect < DIALECTS.size(); dialect++) {
      List<Path> sources = new ArrayList<>();
      for (Program program : programs) {
        if (program.number() % DIALECTS.size() == dialect) {
          sources.add(writeSource(program));
        }
      }
      if (!sources.isEmpty()) {
        Javac.compile(sources, root, DIALECTS.get(dialect).toArray(String[]::new));
      }
    }
    for (Program program : programs) {
      Path mainClass = folderOf(program).resolve("Program.class");
      Files.write(mainClass, Assembler.assemble(Files.readAllBytes(mainClass)));
    }
  }

  private Path writeSource(Program program) throws IOException {
    Path folder = Files.createDirectories(folderOf(program));
    try (Stream<Path> stale = Files.list(folder)) {
      for (Path file : stale.toList()) {
        Files.delete(file);
      }
    }
    return Files.writeString(folder.resolve("Program.java"), program.source());
  }
}
