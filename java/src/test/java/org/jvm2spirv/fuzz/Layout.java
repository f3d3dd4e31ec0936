package org.jvm2spirv.fuzz;

/** Puts each statement on its own line, for the reader and so that line numbers tell them apart. */
final class Layout {
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder line = new StringBuilder();
  private int braces;
  private int parentheses;

  private Layout() {}

  /** No literal in the source may hold a semicolon, a brace or an unpaired parenthesis. */
  static String of(String source) {
    Layout layout = new Layout();
    source.chars().forEach(c -> layout.add((char) c));
    return layout.text.toString();
  }

  private void add(char c) {
    parentheses += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (parentheses > 0 || "{};".indexOf(c) < 0) {
      line.append(c);
      return;
    }
    if (c == '}') {
      endLine();
      braces--;
    }
    line.append(c);
    endLine();
    if (c == '{') {
      braces++;
    }
  }

  private void endLine() {
    if (!line.toString().isBlank()) {
      text.append("  ".repeat(braces)).append(line.toString().strip()).append('\n');
    }
    line.setLength(0);
  }
}
