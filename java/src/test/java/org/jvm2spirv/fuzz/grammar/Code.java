package org.jvm2spirv.fuzz.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A derivation tree.
 *
 * @param text the Java text of a leaf, or the symbol of an expansion
 * @param feature what an expansion is counted as
 */
public record Code(Kind kind, String text, String feature, List<Code> children) {
  /** The kinds of node. */
  public enum Kind {
    TEXT,
    EXPANSION,
    /** Any of its children may be dropped. */
    SEQUENCE,
    /** Its children are written in the body of the class. */
    MEMBER
  }

  public static Code text(String text) {
    return new Code(Kind.TEXT, text, "", List.of());
  }

  public static Code sequence(List<Code> children) {
    return new Code(Kind.SEQUENCE, "", "", children);
  }

  public Code withChildren(List<Code> others) {
    return new Code(kind, text, feature, others);
  }

  public Code withChild(int index, Code child) {
    List<Code> others = new ArrayList<>(children);
    others.set(index, child);
    return withChildren(others);
  }

  /** This node and all below it, parents first. */
  public Stream<Code> nodes() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Code::nodes));
  }

  /** The text that stands where this node does. */
  public String inPlace() {
    StringBuilder out = new StringBuilder();
    appendTo(out);
    return out.toString();
  }

  /** The members that this tree adds to the class. */
  public String members() {
    StringBuilder out = new StringBuilder();
    nodes()
        .filter(node -> node.kind == Kind.MEMBER)
        .forEach(member -> member.children.forEach(child -> child.appendTo(out)));
    return out.toString();
  }

  private void appendTo(StringBuilder out) {
    if (kind == Kind.TEXT) {
      out.append(text);
    } else if (kind == Kind.SEQUENCE) {
      children.forEach(child -> child.appendTo(out.append(' ')));
    } else if (kind == Kind.EXPANSION) {
      children.forEach(child -> child.appendTo(out));
    }
  }
}
