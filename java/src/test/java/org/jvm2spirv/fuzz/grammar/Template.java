package org.jvm2spirv.fuzz.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A rule's text, split into what stands in place and what goes into the class. */
record Template(List<Part> inPlace, List<Part> member, boolean needsInstance) {
  private static final int MAX_LOOPS = 2;

  /** Nodes and cells can be had only from the kernel's fields. */
  private static final Pattern NEEDS_INSTANCE = Pattern.compile("this|`Node`|`Cell`");

  private static final Set<String> BUILT_IN =
      Set.of("use", "var", "pick", "literal", "label", "once");

  /**
   * Plain text, or a hole.
   *
   * @param words the text alone, or a hole's words up to the first semicolon
   * @param changes the changes to a hole's scope; null for plain text
   */
  record Part(List<String> words, List<String> changes) {
    boolean isHole() {
      return changes != null;
    }

    /** Whether a rule fills it, so that it takes a share of the size. */
    boolean grows() {
      return isHole() && !BUILT_IN.contains(words.get(0));
    }

    boolean fits(Scope scope) {
      if (!isHole()) {
        return true;
      }
      return switch (words.get(0)) {
        case "use" -> !scope.names(words.get(1), false).isEmpty();
        case "var" -> !scope.names(words.get(1), true).isEmpty();
        case "label" -> !scope.labels().isEmpty();
        case "result" -> scope.result() != null;
        case "once" -> scope.loops() == 0;
        default -> scope.loops() < MAX_LOOPS || changes.stream().noneMatch(Part::repeats);
      };
    }

    private static boolean repeats(String change) {
      return change.startsWith("loop") || change.equals("repeated");
    }
  }

  static Template parse(String text) {
    String[] halves = text.strip().replaceAll("\\s+", " ").split(" --- ");
    List<Part> member = halves.length > 1 ? parts(halves[1]) : List.of();
    return new Template(parts(halves[0]), member, NEEDS_INSTANCE.matcher(text).find());
  }

  private static List<Part> parts(String text) {
    List<Part> parts = new ArrayList<>();
    String[] pieces = text.split("`");
    for (int i = 0; i < pieces.length; i++) {
      if (i % 2 == 0) {
        parts.add(new Part(List.of(pieces[i]), null));
      } else {
        List<String> clauses = List.of(pieces[i].split("; "));
        parts.add(new Part(List.of(clauses.get(0).split(" ")), clauses.subList(1, clauses.size())));
      }
    }
    return parts;
  }

  boolean fits(Scope scope) {
    return (scope.instance() || !needsInstance) && fit(inPlace, scope) && fit(member, scope);
  }

  private static boolean fit(List<Part> parts, Scope scope) {
    for (Part part : parts) {
      if (!part.fits(scope)) {
        return false;
      }
    }
    return true;
  }
}
