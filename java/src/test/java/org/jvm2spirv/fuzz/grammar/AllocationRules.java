package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.PRIMITIVES;

import java.util.List;

/** Objects that a work-item makes: records, mutable objects and boxes, and tests of their class. */
final class AllocationRules {
  private static final List<String> CLASSES = List.of("Vec", "Shape", "Counter", "Object", "Hue");

  private AllocationRules() {}

  static void addTo(Grammar grammar) {
    addVariables(grammar);
    addRecords(grammar);
    addMutableObjects(grammar);
    addEnums(grammar);
    addClassTests(grammar);
    if (Runtime.version().feature() >= 21) {
      addPatterns(grammar);
    }
  }

  private static void addVariables(Grammar grammar) {
    grammar
        .define("$T", CLASSES)
        .leaf("object.variable", 12, "`use $T`")
        .rule("object.chosen", 3, "(`boolean` ? ($T) `$T` : ($T) `$T`)")
        .rule("object.null", 1, "(Math.abs(`int`) == 1 ? null : ($T) `$T`)");
    grammar
        .define("statement", CLASSES)
        .rule("object.variable", 12, "`var $T` = `$T`;")
        .leaf("object.variable", 6, "`var $T` = `$T`;");
  }

  private static void addRecords(Grammar grammar) {
    grammar
        .define("Vec")
        .simplest("new Vec(1, 1)")
        .leaf("new.record", 4, "new Vec(`float`, `int`)")
        .rule("new.record", 8, "new Vec(`float`, `int`)", "`Vec`.`pick plus times`(`Vec`)")
        .rule("new.record.nested", 1, "new Segment(`Vec`, `Vec`).`pick from to`()")
        .rule("call.generic", 1, "new Holder<>(`Vec`).get()");
    grammar.define("float").rule("record.accessor", 5, "`Vec`.x()");
    grammar.define("int").rule("record.accessor", 3, "`Vec`.y()");
    grammar.define("int").rule("record.methods", 1, "`Vec`.hashCode()");
    grammar.define("boolean").rule("record.methods", 2, "`Vec`.equals(`Vec`)");
    grammar
        .define("Shape")
        .simplest("new Circle(1)")
        .leaf("new.object", 4, "new Circle(`int`)", "new `pick Box Rounded`(`int`, `short`)")
        .rule("new.object", 4, "new Circle(`int`)", "new `pick Box Rounded`(`int`, `short`)");
    grammar
        .define("statement")
        .rule(
            "new.carried",
            4,
            """
            { Vec @z = `Vec`; @l: for (int @i = `trips`; @i > 0; @i--) { Vec @old = @z;
            @z = @z.times(@z).plus(`Vec; repeated; counter int @i`); this.emit(@old.y());
            `statement; loop @l; var Vec @z; Vec @old` } this.emit(@z.x()); }\
            """,
            """
            { Shape @s = `Shape`; for (int @i = `trips`; @i > 0; @i--) { int @a = @s.area(@i);
            @s = (@a & 1) == 0 ? new Circle(@a) : new Box(@a, `short; repeated`); }
            this.emit(@s.tag()); }\
            """);
  }

  private static void addMutableObjects(Grammar grammar) {
    grammar
        .define("Counter")
        .simplest("new Counter(1)")
        .leaf("new.mutable", 3, "new Counter(`int`)")
        .rule("new.mutable", 5, "`Counter`.add(`int`)");
    grammar.define("int").rule("new.mutable", 1, "`Counter`.count", "(`Counter`.count++)");
    grammar.define("long").rule("new.mutable", 2, "(`Counter`.total += `long`)");
    grammar.define("boolean").rule("object.identity", 2, "(`Counter` `pick == !=` `Counter`)");
    grammar
        .define("statement")
        .rule("new.mutable", 16, "`use Counter`.add(`int`);")
        .leaf("new.mutable", 12, "`use Counter`.add(`int`);")
        .rule(
            "new.mutable.aliased",
            3,
            """
            { Counter @a = `Counter`, @b = `boolean` ? @a : `Counter`; @b.add(`int`);
            `statement*; Counter @a; var Counter @b`
            this.emit(@a.total); this.emit(@b.count); this.emit(@a == @b); }\
            """)
        .rule(
            "new.mutable.carried",
            1,
            """
            { Counter @a = `Counter`; for (int @i = `trips`; @i > 0; @i--) { Counter @old = @a;
            if (`boolean; repeated; counter int @i`) { @a = new Counter(@i); }
            @old.add(@i); this.emit(@a.count + @old.total); } }\
            """);
  }

  private static void addEnums(Grammar grammar) {
    grammar
        .define("Hue")
        .simplest("Hue.RED")
        .leaf("enum.constant", 1, "Hue.`pick RED GREEN BLUE GREY`")
        .leaf("enum.table", 3, "Hue.ALL[`use int` & 3]")
        .rule("enum.table", 3, "Hue.ALL[`int` & 3]")
        .rule("enum.values", 1, "Hue.values()[`int` & 3]");
    grammar.define("int").rule("enum.field", 1, "`Hue`.ordinal()", "`Hue`.weight");
    grammar.define("boolean").rule("object.identity", 2, "(`Hue` == `Hue`)");
  }

  private static void addClassTests(Grammar grammar) {
    grammar
        .define("Object", PRIMITIVES)
        .simplest("((Object) 1)")
        .leaf("boxing", 2, "((Object) `$T`)")
        .rule("boxing", 4, "((Object) `$T`)");
    grammar
        .define("Object")
        .leaf("object.upcast", 3, "((Object) `Shape`)", "((Object) `Vec`)")
        .rule("object.upcast", 4, "((Object) `Shape`)", "((Object) `Vec`)");
    grammar
        .define("$T", PRIMITIVES)
        .rule(
            "boxing",
            1,
            "$B.valueOf(`$T`).$TValue()",
            "((`boolean` ? (Object) `$T` : `Object`) instanceof $B @b ? ($T) @b : `$T`)");
    grammar
        .define("double")
        .rule("boxing", 1, "(`boolean` ? (Number) `int` : (Number) `float`).doubleValue()");
    grammar
        .define("boolean")
        .rule("instanceof", 4, "(`Object` instanceof `pick Shape Box Rounded Vec Number Record`)");
    grammar
        .define("int")
        .rule("instanceof", 1, "((Object) `Shape` instanceof Box @b ? (int) @b.height : `int`)")
        .rule("fault.cast", 1, "((Box) (Shape) `Shape`).area(2)", "((int) (Integer) `Object`)");
  }

  private static void addPatterns(Grammar grammar) {
    grammar
        .define("int")
        .rule(
            "pattern.record",
            2,
            "(`Object` instanceof Vec(float @x, int @y) ? `int; float @x; int @y` : `int`)",
            """
            (new Segment(`Vec`, `Vec`) instanceof Segment(Vec(var @x, var @y), Vec @v)
            ? `int; float @x; int @y; Vec @v` : 0)\
            """)
        .rule(
            "pattern.switch",
            2,
            """
            @m(`Object`, `int`) --- static int @m(Object o, int @k) { return switch (o) {
            case Circle(int @r) when @r > 0 -> `int; static; int @r; int @k`;
            case Box b -> b.area(@k); case Integer n -> n + 1; case null, default -> @k; }; }\
            """);
  }
}
