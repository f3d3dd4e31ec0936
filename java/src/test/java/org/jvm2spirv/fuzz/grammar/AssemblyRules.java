package org.jvm2spirv.fuzz.grammar;

import java.util.List;

/**
 * Bytecode that javac does not write: every stack instruction, wide forms, values that stay on the
 * stack across branches, and irreducible loops. The symbol "push-i" is code that pushes an int, and
 * likewise for the prefixes l, f and d.
 */
final class AssemblyRules {
  private static final List<String> PREFIXES = List.of("i", "l", "f", "d");

  /** Moves the parameters to slots that need {@code wide}, and so frees the short ones. */
  private static final String PROLOGUE =
      """
      iload 0 istore 300 lload 1 lstore 302 fload 3 fstore 304 dload 4 dstore 306
      aload 6 astore 308\
      """;

  private AssemblyRules() {}

  static void addTo(Grammar grammar) {
    Grammar.WIDE.forEach(type -> addCall(grammar, type, type.substring(0, 1)));
    addOperands(grammar);
    addOperators(grammar);
    addStackShuffles(grammar);
    addControlFlow(grammar);
  }

  /** The sequence draws a large share of the size. */
  private static void addCall(Grammar grammar, String type, String prefix) {
    String code =
        "%1$s `push-%2$s` `then-%2$s*` `then-%2$s` `then-%2$s` %2$sreturn"
            .formatted(PROLOGUE, prefix);
    grammar
        .define("statement")
        .rule(
            "assembly",
            2,
            """
            this.emit(@m(`use int`, `use long`, `use float`, `use double`, this.ints)); ---
            @Assembly("%s") static native %s @m(int i, long l, float f, double d, int[] a);\
            """
                .formatted(code, type));
  }

  private static void addOperands(Grammar grammar) {
    grammar.define("push-$T", PREFIXES).simplest("$Tconst_1");
    grammar
        .define("push-i")
        .leaf("assembly.operand", 3, "iload 300", "aload 308 iload 300 bipush 31 iand iaload")
        .leaf("assembly.operand", 1, "iconst_`pick m1 0 1 2 3 4 5`", "iinc 300 -7 iload 300");
    grammar.define("push-l").leaf("assembly.operand", 1, "lload 302", "lload 302", "lconst_1");
    grammar
        .define("push-f")
        .leaf("assembly.operand", 1, "fload 304", "fload 304", "fconst_`pick 0 1 2`");
    grammar
        .define("push-d")
        .leaf("assembly.operand", 1, "dload 306", "dload 306", "dconst_`pick 0 1`");
  }

  /** A "then" is code that replaces the value on top of the stack. */
  private static void addOperators(Grammar grammar) {
    grammar.define("push-$T", PREFIXES).rule("assembly.operator", 2, "`push-$T` `then-$T`");
    grammar
        .define("push-i")
        .rule(
            "assembly.operator",
            2,
            "`push-l` `push-l` lcmp",
            "`push-f` `push-f` `pick fcmpl fcmpg`",
            "`push-d` `push-d` `pick dcmpl dcmpg`");
    grammar
        .define("then-$T", PREFIXES)
        .simplest("")
        .rule("assembly.operator", 1, "`push-$T` $T`pick add sub mul`", "nop $Tneg")
        .rule(
            "assembly.slots",
            6,
            "$Tstore 0 $Tload 0",
            "$Tstore 1 $Tload 1",
            "$Tstore 2 $Tload 2",
            "$Tstore 3 $Tload 3")
        .rule(
            "assembly.slots",
            1,
            "aload 308 astore 0 aload 0 astore 1 aload 1 astore 2 aload 2 astore 3 aload 3 pop");
  }

  private static void addStackShuffles(Grammar grammar) {
    grammar
        .define("then-$T", List.of("i", "f"))
        .rule(
            "assembly.stack",
            8,
            "`push-$T` swap $Tsub",
            "`push-$T` dup_x1 $Tsub $Tmul",
            "`push-$T` `push-$T` dup_x2 $Tsub $Tmul $Tsub",
            "`push-$T` dup2 $Tsub $Tmul $Tsub",
            "`push-$T` `push-$T` dup2_x1 $Tsub $Tmul $Tsub $Tadd",
            "`push-$T` `push-$T` `push-$T` dup2_x2 $Tsub $Tmul $Tsub $Tadd $Tsub",
            "`push-$T` `push-l` dup2_x2 pop2 $Tsub dup_x2 pop l2$T $Tsub",
            "`push-$T` `push-$T` pop2 dup $Tmul");
    grammar
        .define("then-$T", List.of("l", "d"))
        .rule(
            "assembly.stack",
            6,
            "`push-$T` dup2_x2 $Tsub $Tmul",
            "`push-i` dup_x2 i2$T $Tsub dup2_x1 pop2 i2$T $Tmul",
            "`push-i` `push-i` dup2_x2 isub i2$T $Tsub dup2_x2 pop2 isub i2$T $Tadd",
            "dup2 `push-$T` pop2 $Tmul");
  }

  private static void addControlFlow(Grammar grammar) {
    grammar
        .define("then-$T", PREFIXES)
        .rule(
            "assembly.branch",
            3,
            "`push-i` `pick ifeq ifne iflt ifge ifgt ifle` @end `then-$T` @end:",
            """
            `push-i` `push-i` if_icmp`pick eq ne lt ge gt le` @else `then-$T` goto_w @end
            @else: `then-$T` @end:\
            """)
        .rule(
            "assembly.irreducible",
            2,
            """
            iconst_3 istore 310 `push-i; repeated; repeated` iconst_1 iand ifeq @second
            @first: `then-$T; repeated; repeated` iinc 310 -1 iload 310 ifle @end
            @second: `then-$T; repeated; repeated` iinc 310 -1 iload 310 ifgt @first @end:\
            """);
  }
}
