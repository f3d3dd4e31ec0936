package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.PRIMITIVES;
import static org.jvm2spirv.fuzz.grammar.Grammar.WIDE;

/**
 * Arrays as values. A "shared" array is one of the host's, which all work-items read. A "scratch"
 * array is one that the work-item made, of at least four ints.
 */
final class ArrayRules {
  private ArrayRules() {}

  static void addTo(Grammar grammar) {
    addElements(grammar);
    addSharedArrays(grammar);
    addScratchArrays(grammar);
    addNewArrays(grammar);
    addBulkOperations(grammar);
  }

  private static void addElements(Grammar grammar) {
    grammar
        .define("index")
        .simplest("0")
        .rule("index.masked", 6, "(`int` & 31)")
        .rule("index.affine", 3, "this.item `pick + -` `pick 1 2`", "31 - this.item")
        .rule("index.indirect", 2, "this.indices[this.item]", "this.indices[`int` & 31]")
        .rule("index.near-bounds", 1, "Math.floorMod(`int`, 34) - 1");
    grammar
        .define("$T", PRIMITIVES)
        .rule("array.load", 5, "this.$Ts[`index`]", "this.$TOut[this.own(`int`)]");
    grammar
        .define("statement", PRIMITIVES)
        .leaf("array.store", 3, "this.$TOut[this.own(`int`)] = `$T`;")
        .rule("array.store", 12, "this.$TOut[this.own(`int`)] = `$T`;");
    grammar
        .define("statement")
        .rule(
            "array.alias",
            2,
            """
            { this.intOut[this.own(0)] = `int`; this.intOutAlias[this.own(`int`)] = `int`;
            this.emit(this.intOut[this.own(0)]); }\
            """)
        .rule(
            "array.private-field",
            1,
            """
            { Arrays.fill(this.notes, `int`); this.notes[`use int` & 3]++;
            this.emit(this.notes[`use int` % 5]); }\
            """);
  }

  private static void addSharedArrays(Grammar grammar) {
    grammar
        .define("shared")
        .simplest("Model.SQUARES")
        .leaf("array.variable", 12, "`use shared`")
        .leaf("array.field", 4, "this.ints", "this.indices", "this.intsAlias")
        .leaf("array.constant", 1, "this.table")
        .leaf("array.table", 1, "Model.SQUARES")
        .rule(
            "array.table",
            2,
            "@t --- static final int[] @t = {`literal int`, 2, `literal int`, 4};")
        .rule("array.chosen", 6, "(`boolean` ? `shared` : `shared`)")
        .rule(
            "array.null",
            1,
            "(Math.abs(`int`) == 1 ? `pick this.missing this.empty null` : `shared`)")
        .rule(
            "array.returned",
            2,
            """
            @m(`shared`, `shared`, `int`) --- static int[] @m(int[] @a, int[] @b, int @k) {
            return `boolean; static; shared @a; int @k` ? @a : @b; }\
            """);
    grammar
        .define("int")
        .rule("array.load", 5, "`shared`[`int` & 3]")
        .rule("array.length", 2, "`shared`.length")
        .rule(
            "array.passed",
            1,
            """
            @m(`shared`, `int`) --- static int @m(int[] @a, int @k) {
            return @a[@k & 3] + `int; static; shared @a; int @k`; }\
            """);
    grammar
        .define("boolean")
        .rule("array.compared", 4, "(`shared` `pick == !=` `shared`)")
        .rule("array.null", 3, "(`shared` `pick == !=` null)", "(this.missing == null)");
    grammar
        .define("statement")
        .rule(
            "array.swapped",
            2,
            """
            { int[] @a = `shared`, @b = `shared`; @l: for (int @i = `trips`; @i > 0; @i--) {
            int[] @t = @a; @a = @b; @b = @t; this.emit(@a[@i & 3]);
            `statement*; loop @l; var shared @a; var shared @b` } }\
            """)
        .rule("array.variable", 6, "`var shared` = `shared`;")
        .rule(
            "array.for-each",
            2,
            "@l: for (int @e : `shared`) { this.emit(@e); `statement; loop @l; int @e` }");
  }

  private static void addScratchArrays(Grammar grammar) {
    grammar
        .define("scratch")
        .simplest("(new int[4])")
        .leaf("array.variable", 12, "`use scratch`")
        .leaf("new.array", 2, "(new int[`pick 4 5 16`])")
        .rule("new.array", 3, "(new int[] {`int`, `int`, `int`, `int`})")
        .rule("new.array.launch-sized", 2, "(new int[this.small + 4])")
        .rule("array.chosen", 1, "(`boolean` ? `scratch` : `scratch`)")
        .rule(
            "new.array.copied",
            1,
            "(new int[] {`int`, `int`, `int`, `int`}).clone()",
            "(this.booleanValue ? new int[16] : new int[this.small + 4]).clone()");
    grammar
        .define("int")
        .rule("array.private", 3, "`scratch`[`int` & 3]", "(`scratch`[`int` & 3]++)")
        .rule("array.private", 12, "`use scratch`[`int` & 3]", "`use scratch`.length")
        .rule("fault.private-index", 1, "`scratch`[`int` % 6]");
    grammar
        .define("statement")
        .rule("array.private", 24, "`use scratch`[`int` & 3] `pick = += ^=` `int`;")
        .leaf("array.private", 12, "`use scratch`[`int` & 3] = `int`;")
        .rule(
            "new.array",
            4,
            """
            { int[] @a = `scratch`; `statement*; scratch @a`
            for (int @e : @a) { this.emit(@e); } }\
            """)
        .rule(
            "array.swapped",
            1,
            """
            { int[] @a = `scratch`, @b = new int[4]; for (int @i = `trips`; @i > 0; @i--) {
            @b[@i & 3] = @a[`int; repeated` & 3] + @i; int[] @t = @a; @a = @b; @b = @t; }
            this.emit(@a[1] - @b[2]); }\
            """)
        .rule(
            "new.array.carried",
            1,
            """
            { int[] @a = new int[4]; for (int @i = `trips`; @i > 0; @i--) { int[] @b = new int[4];
            @b[@i & 3] = @a[`int; repeated` & 3] + @i; @b[0] += @a[1]; @a = @b; }
            this.emit(@a[0] - @a[2]); }\
            """);
  }

  private static void addNewArrays(Grammar grammar) {
    grammar
        .define("statement", PRIMITIVES)
        .rule(
            "new.array.zeroed",
            3,
            """
            for (int @i = 0; @i < 3; @i++) { $T[] @a = new $T[`pick 2 3 40 this.small+2`];
            this.emit(@a[@i & 1]); @a[`int; repeated` & 1] = `$T; repeated`;
            this.emit(@a[0]); }\
            """);
    grammar
        .define("statement", WIDE)
        .rule(
            "new.array.nested",
            2,
            """
            { $T[][] @a = new $T[2][3]; @a[`int` & 1][`int` & 1] = `$T`;
            this.emit(@a[`int` & 1][1] + @a[1].length); }\
            """,
            """
            { $T[][] @a = {{`$T`, `$T`}, {`$T`}};
            for ($T @e : @a[`int` & 1]) { this.emit(@e); } }\
            """);
    grammar
        .define("int")
        .rule("fault.negative-size", 1, "(new long[this.small - 1]).length")
        .rule(
            "call.varargs",
            1,
            """
            @m(`int`, `int`, `int`) --- static int @m(int... all) { int sum = 0;
            for (int e : all) { sum = sum * 5 + e; } return sum; }\
            """);
    grammar.define("Vec").rule("new.array.objects", 1, "(new Vec[] {`Vec`, `Vec`})[`int` & 1]");
  }

  private static void addBulkOperations(Grammar grammar) {
    grammar
        .define("statement", PRIMITIVES)
        .rule(
            "array.copy",
            2,
            "System.arraycopy(this.$Ts, `index`, this.$TOut, this.own(0), `int` & 3);",
            "System.arraycopy(this.$TOut, this.own(`int` & 1), this.$TOut, this.own(`int` & 1),"
                + " 3);")
        .rule(
            "array.fill",
            2,
            "Arrays.fill(this.$TOut, this.own(`int` & 1), this.own(`int`), `$T`);");
    grammar
        .define("statement")
        .rule(
            "array.copy",
            8,
            "System.arraycopy(`shared`, `int` & 1, `use scratch`, `int` & 1, `int` % 4);",
            "System.arraycopy(`use scratch`, `int` & 1, `use scratch`, `int` & 1, 3);",
            "System.arraycopy(`use scratch`, 0, this.intOut, this.own(0), 4);")
        .rule("array.fill", 4, "Arrays.fill(`use scratch`, `int`);");
  }
}
