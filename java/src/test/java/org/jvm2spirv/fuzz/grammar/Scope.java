package org.jvm2spirv.fuzz.grammar;

import java.util.ArrayList;
import java.util.List;

/**
 * What the code in a hole may refer to.
 *
 * @param instance whether {@code this} is a batch kernel
 * @param labels the loops that it may leave
 * @param result the symbol that a {@code return} takes, "void", or null if it may not return
 * @param loops how many loops may repeat it
 */
record Scope(
    boolean instance, List<Variable> variables, List<String> labels, String result, int loops) {
  static final Scope TOP = new Scope(true, List.of(), List.of(), null, 0);

  /** How a variable may be used. Only a final one can be captured. */
  enum Access {
    FINAL,
    COUNTER,
    VAR
  }

  record Variable(String symbol, String name, Access access) {}

  /** Applies one of the changes that follow a symbol in a hole. */
  Scope with(String change) {
    String[] words = change.split(" ");
    return switch (words[0]) {
      case "static" -> new Scope(false, List.of(), List.of(), null, loops);
      case "method" -> new Scope(instance, List.of(), List.of(), null, loops);
      case "lambda" -> new Scope(instance, finalVariables(), List.of(), null, loops + 1);
      case "pure" -> new Scope(false, variables, labels, result, loops);
      case "enclosed" -> new Scope(instance, variables, List.of(), null, loops);
      case "returns" -> new Scope(instance, variables, labels, words[1], loops);
      case "repeated" -> new Scope(instance, variables, labels, result, loops + 1);
      case "loop" -> new Scope(instance, variables, plus(labels, words[1]), result, loops + 1);
      case "var" -> declare(new Variable(words[1], words[2], Access.VAR));
      case "counter" -> declare(new Variable(words[1], words[2], Access.COUNTER));
      default -> declare(new Variable(words[0], words[1], Access.FINAL));
    };
  }

  List<String> names(String symbol, boolean assignable) {
    List<String> names = new ArrayList<>();
    for (Variable variable : variables) {
      if (variable.symbol.equals(symbol) && (!assignable || variable.access == Access.VAR)) {
        names.add(variable.name);
      }
    }
    return names;
  }

  private List<Variable> finalVariables() {
    return variables.stream().filter(variable -> variable.access == Access.FINAL).toList();
  }

  private Scope declare(Variable variable) {
    return new Scope(instance, plus(variables, variable), labels, result, loops);
  }

  private static <T> List<T> plus(List<T> list, T element) {
    List<T> longer = new ArrayList<>(list);
    longer.add(element);
    return longer;
  }
}
