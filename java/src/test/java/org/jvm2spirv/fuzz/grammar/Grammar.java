package org.jvm2spirv.fuzz.grammar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The rules for each symbol. */
public final class Grammar {
  static final List<String> INTEGERS = List.of("int", "long");
  static final List<String> FLOATS = List.of("float", "double");
  static final List<String> WIDE = List.of("int", "long", "float", "double");
  static final List<String> NUMBERS =
      List.of("byte", "char", "short", "int", "long", "float", "double");
  static final List<String> PRIMITIVES =
      List.of("boolean", "byte", "char", "short", "int", "long", "float", "double");

  /**
   * Alternatives that are counted as one feature.
   *
   * @param leaf whether it is for where no size is left, and so must not lead back to its symbol
   */
  record Rule(String feature, int weight, boolean leaf, List<Template> templates) {}

  private final Map<String, List<Rule>> rules = new HashMap<>();
  private final Map<String, String> simplest = new HashMap<>();
  private final Set<String> omitted;

  /** The grammar without the given features, and without those whose names begin so. */
  public Grammar(Set<String> omitted) {
    this.omitted = omitted;
    ArithmeticRules.addTo(this);
    ControlRules.addTo(this);
    CallRules.addTo(this);
    ArrayRules.addTo(this);
    AllocationRules.addTo(this);
    GraphRules.addTo(this);
    ExceptionRules.addTo(this);
    AssemblyRules.addTo(this);
    GroupRules.addTo(this);
    LoopRules.addTo(this);
  }

  /** The name of every feature. */
  public SortedSet<String> features() {
    SortedSet<String> features = new TreeSet<>();
    rules.values().forEach(list -> list.forEach(rule -> features.add(rule.feature)));
    return features;
  }

  /** The least text that can stand for a symbol in any scope. */
  public Optional<String> simplest(String symbol) {
    return Optional.ofNullable(simplest.get(symbol));
  }

  List<Rule> rulesFor(String symbol) {
    return rules.getOrDefault(symbol, List.of());
  }

  /** Starts rules for one symbol. {@code $T} in it makes a symbol for each of the types. */
  Definition define(String symbol, List<String> types) {
    return new Definition(symbol, types);
  }

  Definition define(String symbol) {
    return define(symbol, List.of("int"));
  }

  /** Adds rules to a symbol, or to one symbol for each type. */
  final class Definition {
    private final String symbol;
    private final List<String> types;

    private Definition(String symbol, List<String> types) {
      this.symbol = symbol;
      this.types = types;
    }

    Definition simplest(String text) {
      types.forEach(type -> simplest.put(instantiate(symbol, type), instantiate(text, type)));
      return this;
    }

    Definition rule(String feature, int weight, String... templates) {
      return add(feature, weight, false, templates);
    }

    Definition leaf(String feature, int weight, String... templates) {
      return add(feature, weight, true, templates);
    }

    /** The types that give one symbol share the weight. */
    private Definition add(String feature, int weight, boolean leaf, String... texts) {
      if (omitted.stream().anyMatch(feature::startsWith)) {
        return this;
      }
      Map<String, List<Template>> bySymbol = new HashMap<>();
      for (String type : types) {
        List<Template> templates =
            bySymbol.computeIfAbsent(instantiate(symbol, type), key -> new ArrayList<>());
        Stream.of(texts).forEach(text -> templates.add(Template.parse(instantiate(text, type))));
      }
      bySymbol.forEach(
          (name, templates) ->
              rules
                  .computeIfAbsent(name, key -> new ArrayList<>())
                  .add(new Rule(feature, weight, leaf, templates)));
      return this;
    }
  }

  private static String instantiate(String text, String type) {
    String box =
        switch (type) {
          case "int" -> "Integer";
          case "char" -> "Character";
          default -> Character.toUpperCase(type.charAt(0)) + type.substring(1);
        };
    return text.replace("$T", type).replace("$B", box);
  }
}
