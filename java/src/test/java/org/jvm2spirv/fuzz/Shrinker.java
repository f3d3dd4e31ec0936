package org.jvm2spirv.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jvm2spirv.fuzz.grammar.Code;
import org.jvm2spirv.fuzz.grammar.Code.Kind;
import org.jvm2spirv.fuzz.grammar.Grammar;

/** Makes a derivation tree smaller for as long as it still shows a fault. */
final class Shrinker {
  private final Grammar grammar;
  private final Predicate<Code> showsFault;

  /** The predicate must reject a tree that is not valid Java, as one may be that lost a scope. */
  Shrinker(Grammar grammar, Predicate<Code> showsFault) {
    this.grammar = grammar;
    this.showsFault = showsFault;
  }

  Code shrink(Code root) {
    Code smaller = shrink(root, UnaryOperator.identity());
    return length(smaller) < length(root) ? shrink(smaller) : smaller;
  }

  /** Works from the top down. The context puts a replacement for the node into the whole tree. */
  private Code shrink(Code start, UnaryOperator<Code> context) {
    for (Code candidate : replacements(start)) {
      if (length(candidate) < length(start) && showsFault.test(context.apply(candidate))) {
        return shrink(candidate, context);
      }
    }
    Code node = start;
    for (int i = 0; i < node.children().size(); i++) {
      Code parent = node;
      int index = i;
      UnaryOperator<Code> inner = child -> context.apply(parent.withChild(index, child));
      node = node.withChild(i, shrink(node.children().get(i), inner));
    }
    return node;
  }

  private List<Code> replacements(Code node) {
    List<Code> candidates = new ArrayList<>();
    if (node.kind() == Kind.SEQUENCE) {
      addSubsequences(node, candidates);
    } else if (node.kind() == Kind.EXPANSION) {
      grammar.simplest(node.text()).map(Code::text).ifPresent(candidates::add);
      node.children().forEach(child -> addNearest(child, node.text(), candidates));
    }
    return candidates;
  }

  /** Drops halves, then quarters, and so on down to single elements. */
  private static void addSubsequences(Code sequence, List<Code> candidates) {
    int size = sequence.children().size();
    for (int run = size / 2; run > 0; run /= 2) {
      for (int start = 0; start < size; start += run) {
        List<Code> rest = new ArrayList<>(sequence.children());
        rest.subList(start, Math.min(start + run, size)).clear();
        candidates.add(sequence.withChildren(rest));
      }
    }
  }

  /** Finds the outermost expansions of a symbol, which can take the place of one around them. */
  private static void addNearest(Code node, String symbol, List<Code> candidates) {
    if (node.kind() == Kind.EXPANSION && node.text().equals(symbol)) {
      candidates.add(node);
    } else {
      node.children().forEach(child -> addNearest(child, symbol, candidates));
    }
  }

  private static int length(Code code) {
    return code.inPlace().length() + code.members().length();
  }
}
