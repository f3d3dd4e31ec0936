package org.jvm2spirv.fuzz.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jvm2spirv.differential.Values;
import org.jvm2spirv.fuzz.grammar.Grammar.Rule;
import org.jvm2spirv.fuzz.grammar.Template.Part;

/** Derives random code from the grammar. All code from one generator can share a class. */
public final class Generator {
  private static final Pattern FRESH_NAME = Pattern.compile("@([a-z]\\w*)");

  /** The size that each element of a sequence gets, roughly. */
  private static final int ELEMENT_SIZE = 4;

  private static final int MAX_ELEMENTS = 5;

  /** How much likelier the features of one topic are, so that rare ones meet each other. */
  private static final int EMPHASIS = 8;

  private final Grammar grammar;
  private final Values random;
  private int expansions;
  private String topic;

  public Generator(Grammar grammar, long seed) {
    this.grammar = grammar;
    this.random = new Values(seed);
  }

  /** Expands a symbol with about {@code size} rules that are not leaves. */
  public Code derive(String symbol, int size) {
    topic = pick(List.copyOf(grammar.features())).split("\\.")[0];
    return expand(symbol, Scope.TOP, size);
  }

  private Code expand(String symbol, Scope scope, int size) {
    Rule rule = choose(symbol, scope, size <= 0);
    Template template = pick(rule.templates().stream().filter(t -> t.fits(scope)).toList());
    Expansion expansion = new Expansion(scope, "$1_" + expansions++, shares(template, size - 1));
    List<Code> children = expansion.fill(template.inPlace());
    if (!template.member().isEmpty()) {
      children.add(new Code(Code.Kind.MEMBER, "", "", expansion.fill(template.member())));
    }
    return new Code(Code.Kind.EXPANSION, symbol, rule.feature(), children);
  }

  /** Takes a rule of the other kind only if the symbol has none of the kind wanted. */
  private Rule choose(String symbol, Scope scope, boolean leaf) {
    List<Rule> candidates = candidates(symbol, scope, leaf);
    if (candidates.isEmpty()) {
      candidates = candidates(symbol, scope, !leaf);
    }
    int ticket = random.below(candidates.stream().mapToInt(this::weight).sum());
    for (Rule rule : candidates) {
      ticket -= weight(rule);
      if (ticket < 0) {
        return rule;
      }
    }
    throw new IllegalStateException("no rule for " + symbol);
  }

  private int weight(Rule rule) {
    return rule.weight() * (!rule.leaf() && rule.feature().startsWith(topic) ? EMPHASIS : 1);
  }

  private List<Rule> candidates(String symbol, Scope scope, boolean leaf) {
    return grammar.rulesFor(symbol).stream()
        .filter(rule -> rule.leaf() == leaf)
        .filter(rule -> rule.templates().stream().anyMatch(template -> template.fits(scope)))
        .toList();
  }

  /** Deals the size out among a template's holes, favouring those that take sequences. */
  private int[] shares(Template template, int size) {
    List<Part> holes = new ArrayList<>(template.inPlace());
    holes.addAll(template.member());
    holes.removeIf(part -> !part.grows());
    List<Integer> tickets = new ArrayList<>();
    for (int hole = 0; hole < holes.size(); hole++) {
      int count = holes.get(hole).words().get(0).endsWith("*") ? ELEMENT_SIZE : 1;
      for (int i = 0; i < count; i++) {
        tickets.add(hole);
      }
    }
    int[] shares = new int[holes.size()];
    for (int i = 0; i < size && !tickets.isEmpty(); i++) {
      shares[pick(tickets)]++;
    }
    return shares;
  }

  private Code sequence(String symbol, Scope scope, int size) {
    int count = Math.min(1 + random.below(2 * size / ELEMENT_SIZE + 1), MAX_ELEMENTS);
    List<Code> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      elements.add(expand(symbol, scope, (size + i) / count));
    }
    return Code.sequence(elements);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.below(choices.size()));
  }

  /** One use of a template. */
  private final class Expansion {
    private final Scope scope;
    private final String renaming;
    private final int[] shares;
    private int filled;

    Expansion(Scope scope, String renaming, int[] shares) {
      this.scope = scope;
      this.renaming = renaming;
      this.shares = shares;
    }

    List<Code> fill(List<Part> parts) {
      List<Code> code = new ArrayList<>();
      for (Part part : parts) {
        code.add(part.grows() ? grow(part) : Code.text(rename(textOf(part))));
      }
      return code;
    }

    private String textOf(Part part) {
      List<String> words = part.words();
      if (!part.isHole()) {
        return words.get(0);
      }
      return switch (words.get(0)) {
        case "use" -> pick(scope.names(words.get(1), false));
        case "var" -> pick(scope.names(words.get(1), true));
        case "pick" -> pick(words.subList(1, words.size()));
        case "literal" -> Literals.random(words.get(1), random);
        case "label" -> pick(scope.labels());
        default -> "";
      };
    }

    private Code grow(Part hole) {
      Scope inner = scope;
      for (String change : hole.changes()) {
        inner = inner.with(rename(change));
      }
      int size = shares[filled++];
      String symbol = hole.words().get(0);
      if (symbol.equals("result")) {
        return scope.result().equals("void") ? Code.text("") : expand(scope.result(), inner, size);
      }
      return symbol.endsWith("*")
          ? sequence(symbol.substring(0, symbol.length() - 1), inner, size)
          : expand(symbol, inner, size);
    }

    private String rename(String text) {
      return FRESH_NAME.matcher(text).replaceAll(renaming);
    }
  }
}
