package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.PRIMITIVES;
import static org.jvm2spirv.fuzz.grammar.Grammar.WIDE;

/** The body of a kernel, and its branches, loops and jumps. */
final class ControlRules {
  /** The parameters of each kernel in a batch. */
  static final String PARAMETERS = "var int i; var long l; var float f; var double d";

  static final String EMIT_PARAMETERS = "emit(i); emit(l); emit(f); emit(d);";

  private ControlRules() {}

  static void addTo(Grammar grammar) {
    grammar
        .define("language-kernel")
        .rule(
            "kernel.language",
            2,
            "`statement*; returns void; " + PARAMETERS + "` " + EMIT_PARAMETERS)
        .rule("kernel.formula", 1, "emit(`number; " + PARAMETERS + "`); " + EMIT_PARAMETERS);
    grammar
        .define("statement", PRIMITIVES)
        .rule("declaration", 6, "{ $T @v = `$T`; `statement*; var $T @v` this.emit(@v); }")
        .rule("declaration", 3, "{ $T @v = `$T`; `statement*; $T @v` }");
    addBranches(grammar);
    addSwitches(grammar);
    addLoops(grammar);
    addPrinting(grammar);
  }

  private static void addBranches(Grammar grammar) {
    grammar.define("$T", PRIMITIVES).rule("conditional", 6, "(`boolean` ? `$T` : `$T`)");
    grammar
        .define("statement")
        .rule(
            "if",
            14,
            "if (`boolean`) { `statement*` }",
            "if (`boolean`) { `statement*` } else { `statement*` }")
        .rule("return", 2, "if (`boolean`) { return `result`; }")
        .rule("jump.labelled", 20, "if (`boolean`) { `pick break continue` `label`; }")
        .leaf("jump.labelled", 4, "if (`boolean`) { `pick break continue` `label`; }")
        .rule("jump.block", 2, "@b: { `statement*` if (`boolean`) { break @b; } `statement*` }");
  }

  private static void addSwitches(Grammar grammar) {
    grammar
        .define("statement")
        .rule(
            "switch.table",
            4,
            """
            switch (`int` `pick & %` `pick 3 5 7`) { case 0: `statement` case 1: `statement` break;
            case 2: case 4: `statement` break; default: `statement` case 3: `statement` }\
            """,
            """
            switch (`int` & 3) { case 0: `statement` break; case 1: case 2: `statement` break;
            case 3: `statement` }\
            """)
        .rule(
            "switch.lookup",
            3,
            """
            switch (`int`) { case Integer.MIN_VALUE: case 0: `statement` break;
            case -1: `statement` case 7: case 65536: `statement` break; default: `statement` }\
            """)
        .rule(
            "switch.enum",
            2,
            """
            switch (`Hue`) { case RED: `statement` break; case GREY: `statement`
            case GREEN: `statement` }\
            """);
    grammar
        .define("$T", WIDE)
        .rule(
            "switch.expression",
            1,
            "(switch (`int` & 3) { case 0 -> `$T`; case 1, 2 -> `$T`; default -> `$T`; })",
            """
            (switch (`byte` % 4) { case 0 -> `literal $T`; case 1 -> `literal $T`;
            case -1 -> `literal $T`; case 2 -> `literal $T`; default -> `literal $T`; })\
            """,
            """
            (switch (`char`) { case 0, 'a' -> `$T`;
            default -> { $T @y = `$T`; if (`boolean`) { yield @y; } @y += `$T`; yield @y; } })\
            """)
        .rule(
            "switch.enum",
            1,
            "(switch (`Hue`) { case RED, BLUE -> `$T`; case GREEN -> `$T`; case GREY -> `$T`; })");
  }

  private static void addLoops(Grammar grammar) {
    String body = "`statement*; loop @l; counter int @i`";
    grammar
        .define("trips")
        .simplest("2")
        .rule("loop.bound", 3, "(`int` & `pick 3 7`)")
        .rule("loop.bound", 2, "`pick 0 1 2 3 4 9`", "this.small");
    grammar
        .define("statement")
        .rule(
            "loop.for",
            10,
            "@l: for (int @i = 0; @i < `trips`; @i++) { " + body + " }",
            "@l: for (int @i = `trips`; @i >= 0; @i -= `pick 1 2`) { " + body + " }",
            """
            @l: for (long @i = Long.MAX_VALUE - `trips`; @i > 0; @i++) {
            `statement*; loop @l; counter long @i` }\
            """)
        .rule(
            "loop.while",
            3,
            "{ int @i = 0; @l: while (@i++ < 6 && `boolean; repeated`) { " + body + " } }",
            "{ int @i = 0; @l: while (true) { if (++@i > `trips`) { break; } " + body + " } }")
        .rule(
            "loop.do",
            3,
            "{ int @i = 0; @l: do { " + body + " } while (++@i < 5 && `boolean; repeated`); }");
  }

  private static void addPrinting(Grammar grammar) {
    grammar
        .define("statement", PRIMITIVES)
        .rule(
            "print.println",
            1,
            "`once`{ $T @v = `$T`; System.out.println(@v); }",
            "`once`{ $T @v = `$T`; System.out.println(\"100% \" + @v + '%' + `use int`); }");
    grammar
        .define("statement")
        .rule(
            "print.printf",
            1,
            "`once`System.out.printf(\"%d%% %x %b%n\", `int`, `long`, `boolean`);",
            "`once`System.out.printf(\"%8.3f|%e|%s%n\", `float`, `double`, `short`);");
  }
}
