package org.jvm2spirv.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jvm2spirv.fuzz.grammar.Grammar;

/** How often each opcode and each feature of the grammar occurs in the programs. */
final class Coverage {
  private final Map<String, Integer> opcodes = new TreeMap<>();
  private final Map<String, Integer> features = new TreeMap<>();

  Coverage(Grammar grammar) {
    Bytecodes.supported().forEach(name -> opcodes.put(name, 0));
    grammar.features().forEach(name -> features.put(name, 0));
  }

  /** Counts a program whose classes are in the folder. */
  void add(Program program, Path folder) throws IOException {
    program.features().forEach(name -> features.merge(name, 1, Integer::sum));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        Bytecodes.forEach(Files.readAllBytes(file), name -> opcodes.merge(name, 1, Integer::sum));
      }
    }
  }

  boolean lacksOpcode() {
    return opcodes.containsValue(0);
  }

  /** The opcodes and features that never occurred. */
  List<String> missing() {
    return Stream.concat(opcodes.entrySet().stream(), features.entrySet().stream())
        .filter(entry -> entry.getValue() == 0)
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public String toString() {
    return "opcodes: %s%nfeatures: %s%nnever generated: %s"
        .formatted(list(opcodes), list(features), missing());
  }

  private static String list(Map<String, Integer> counts) {
    return counts.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
  }
}
