package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.PRIMITIVES;
import static org.jvm2spirv.fuzz.grammar.Grammar.WIDE;

/** Methods, lambdas, nested classes, and the fields of the kernel and of other objects. */
final class CallRules {
  private CallRules() {}

  static void addTo(Grammar grammar) {
    addMethods(grammar);
    addNestedClasses(grammar);
    addLambdas(grammar);
    addFields(grammar);
  }

  private static void addMethods(Grammar grammar) {
    grammar
        .define("$T", PRIMITIVES)
        .rule(
            "call.static",
            4,
            """
            @m(`$T`, `int`) --- static $T @m($T @a, int @b) {
            `statement*; static; returns $T; var $T @a; var int @b`
            return `$T; static; var $T @a; var int @b`; }\
            """)
        .rule(
            "call.private",
            3,
            """
            this.@m(`int`, `$T`) --- private $T @m(int @a, $T @b) {
            `statement*; method; returns $T; int @a; var $T @b`
            return `$T; method; int @a; var $T @b`; }\
            """);
    grammar
        .define("$T", WIDE)
        .rule(
            "call.tail-recursive",
            1,
            """
            @m(`trips`, `$T`) --- static $T @m(int @n, $T @a) { if (@n <= 0) { return @a; }
            return @m(@n - 1, `$T; static; repeated; int @n; $T @a`); }\
            """,
            """
            this.@m(`trips`, `$T`, `$T`) --- private $T @m(int @n, $T @a, $T @b) {
            return @n <= 0 ? @a : @m(@n - 1, @b, `$T; method; repeated; $T @a; $T @b`); }\
            """);
    grammar
        .define("int")
        .rule("call.super", 1, "(super.inherited(`int`) - this.inherited(`int`))")
        .rule("call.interface", 3, "`Shape`.area(`int`)", "Shape.twice(`Shape`)")
        .rule("call.virtual", 1, "`Hue`.shade(`int`)");
    grammar.define("long").rule("call.default", 3, "`Shape`.tag()");
  }

  private static void addNestedClasses(Grammar grammar) {
    grammar
        .define("$T", WIDE)
        .rule(
            "call.nestmate",
            1,
            """
            this.@held.@m(`$T`) --- private final Inner@c @held = new Inner@c();
            private $T @secret = `literal $T`; private final class Inner@c {
            private $T @m($T @a) { return @secret + `$T; static; $T @a`; } }\
            """,
            """
            this.new Inner@c(`$T`).@m() --- private final class Inner@c { private final $T @a;
            Inner@c($T a) { @a = a; } private $T @m() { return @a * $TValue; } }\
            """)
        .rule(
            "call.anonymous",
            1,
            """
            new Object() { $T @v = `literal $T`;
            $T @m($T @a) { return `$T; lambda; pure; $T @a; var $T @v`; } }.@m(`$T`)\
            """)
        .rule(
            "call.bridge",
            1,
            """
            ((Function<$B, $B>) new Bridged@c()).apply(`$T`).$TValue() ---
            static final class Bridged@c implements Function<$B, $B> {
            public $B apply($B boxed) { $T @a = boxed; return `$T; static; $T @a`; } }\
            """)
        .rule(
            "call.generic",
            1,
            "new Holder<$B>(`$T`).get().$TValue()",
            """
            Program.<$B>@m(`boolean`, `$T`, `$T`).$TValue() ---
            static <V> V @m(boolean first, V a, V b) { return first ? a : b; }\
            """);
  }

  private static void addLambdas(Grammar grammar) {
    grammar
        .define("Operator")
        .simplest("IntUnaryOperator.identity()")
        .leaf("lambda.variable", 8, "`use Operator`")
        .leaf(
            "lambda.reference",
            1,
            "((IntUnaryOperator) `pick Integer::bitCount Math::abs Integer::reverse`)",
            "((IntUnaryOperator) this::inherited)")
        .leaf("lambda.made", 2, "((IntUnaryOperator) @x -> @x * `int; lambda`)")
        .rule("lambda.made", 6, "((IntUnaryOperator) @x -> `int; lambda; int @x`)")
        .rule(
            "lambda.reference",
            2,
            "((IntUnaryOperator) `Shape`::area)",
            "((IntUnaryOperator) `Hue`::shade)")
        .rule(
            "lambda.held",
            3,
            "this.@held --- final IntUnaryOperator @held = @x -> `int; static; int @x`;",
            """
            this.@held --- IntUnaryOperator @held = @make(`literal int`);
            static IntUnaryOperator @make(int @k) {
            return @x -> `int; static; int @x; int @k`; }\
            """)
        .rule("lambda.chosen", 2, "(`boolean` ? `Operator` : `Operator`)")
        .rule("lambda.composed", 1, "`Operator`.`pick andThen compose`(`Operator`)");
    grammar.define("int").rule("lambda.call", 7, "`Operator`.applyAsInt(`int`)");
    grammar
        .define("statement")
        .rule(
            "lambda.variable",
            2,
            """
            { IntUnaryOperator @op = `Operator`; `statement*; Operator @op`
            this.emit(@op.applyAsInt(`int; Operator @op`)); }\
            """)
        .rule(
            "lambda.made",
            1,
            """
            { IntConsumer @op = @x -> { `statement*; lambda; returns void; int @x` };
            @op.accept(`int`); @op.accept(`int`); }\
            """);
    grammar
        .define("Shape")
        .rule("lambda.made", 1, "((Shape) @x -> `int; lambda; int @x`)")
        .rule("lambda.reference", 1, "((IntFunction<Shape>) Circle::new).apply(`int`)");
  }

  /** One work-item writes a shared field, and none reads it. */
  private static void addFields(Grammar grammar) {
    grammar
        .define("statement")
        .rule(
            "field.host",
            2,
            "if (this.item == 3) { this.result.found = `boolean`; this.result.score += `double`; }",
            "if (this.item == 3) { this.result.index = `int`; }",
            "if (this.item == 3 && `boolean`) { this.result.found = true; }")
        .rule("field.kernel", 2, "this.memo `pick = += *=` `float`;");
    grammar
        .define("statement", PRIMITIVES)
        .rule("static.write", 2, "if (this.item == 2) { @s = `$T`; } --- static $T @s;");
    grammar.define("float").leaf("field.kernel", 2, "this.memo");
    grammar
        .define("$T", PRIMITIVES)
        .rule(
            "static.read",
            1,
            "Nested@c.@s --- static class Nested@c { static $T @s = `literal $T`; }");
    grammar
        .define("int")
        .rule(
            "field.hidden",
            1,
            """
            this.@held.sum() --- final Hiding@c @held = new Hiding@c();
            static class Hidden@c { private int v = `literal int`; int w = 5; int v() { return v; } }
            static class Hiding@c extends Hidden@c { int v = `literal int`; int w = 9;
            int sum() { return v() * 3 + v + w * super.w; } }\
            """);
  }
}
