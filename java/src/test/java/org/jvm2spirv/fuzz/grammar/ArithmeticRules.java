package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.FLOATS;
import static org.jvm2spirv.fuzz.grammar.Grammar.INTEGERS;
import static org.jvm2spirv.fuzz.grammar.Grammar.NUMBERS;
import static org.jvm2spirv.fuzz.grammar.Grammar.PRIMITIVES;
import static org.jvm2spirv.fuzz.grammar.Grammar.WIDE;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jvm2spirv.differential.JdkMethods;

/** Expressions on primitives: operators, conversions, assignments and the JDK's methods. */
final class ArithmeticRules {
  private ArithmeticRules() {}

  static void addTo(Grammar grammar) {
    addOperands(grammar);
    addOperators(grammar);
    addComparisons(grammar);
    addAssignments(grammar);
    addJdkMethods(grammar);
    addRawBits(grammar);
  }

  private static void addOperands(Grammar grammar) {
    grammar.define("$T", NUMBERS).simplest("(($T) 1)");
    grammar.define("int").simplest("1");
    grammar.define("boolean").simplest("true");
    grammar
        .define("$T", PRIMITIVES)
        .leaf("operand.variable", 12, "`use $T`")
        .leaf("operand.literal", 3, "`literal $T`")
        .leaf("operand.element", 4, "this.$Ts[this.item]")
        .leaf("operand.field", 1, "this.$TValue");
    grammar.define("$T", NUMBERS).leaf("conversion", 3, "(($T) `use int`)", "(($T) `use float`)");
    grammar.define("$T", WIDE).leaf("operand.literal", 1, "(($T) `pick 0 1 2 3 4 5 -1`)");
    grammar.define("boolean").leaf("comparison", 12, "(`use int` `pick < > <= >= !=` `int`)");
    grammar.define("int").leaf("operand.id", 1, "this.item");
    grammar.define("long").leaf("static.initialised", 1, "Model.LATE");
    grammar.define("number", NUMBERS).simplest("1").rule("conversion", 1, "`$T`");
    grammar.define("number", WIDE).rule("conversion", 2, "`$T`");
  }

  private static void addOperators(Grammar grammar) {
    grammar.define("$T", NUMBERS).rule("conversion", 10, "(($T) `number`)");
    grammar
        .define("$T", WIDE)
        .rule("arithmetic", 16, "(`$T` `pick + - *` `$T`)")
        .rule("arithmetic.negation", 2, "(- `$T`)");
    grammar
        .define("$T", INTEGERS)
        .rule("arithmetic.bitwise", 6, "(`$T` `pick & | ^` `$T`)", "(~`$T`)")
        .rule(
            "arithmetic.shift",
            12,
            "(`$T` << `int`)",
            "(`$T` `pick >> >>>` `int`)",
            "(`$T` `pick << >> >>>` `long`)")
        .rule(
            "arithmetic.division",
            5,
            "(`$T` `pick / %` (`$T` | 1))",
            "(`$T` `pick / %` `pick -1 2 3 7 -8 10 64 Integer.MIN_VALUE`)",
            "($B.MIN_VALUE `pick / %` (`$T` >> 31 | 1))");
    grammar
        .define("$T", FLOATS)
        .rule("arithmetic.division", 6, "(`$T` / `$T`)")
        .rule("arithmetic.remainder", 2, "(`$T` % `$T`)")
        .rule("arithmetic.unfused", 3, "(`$T` * `$T` `pick + -` `$T`)");
  }

  private static void addComparisons(Grammar grammar) {
    grammar
        .define("boolean", WIDE)
        .rule("comparison", 30, "(`$T` `pick < <= > >= == !=` `$T`)")
        .rule("comparison", 8, "(`int` `pick < <= > >= == !=` 0)");
    grammar
        .define("boolean")
        .rule("comparison", 8, "((`int` & 3) `pick == !=` (`int` & 3))")
        .rule("logic", 6, "(`boolean` `pick & | ^ == !=` `boolean`)", "(!`boolean`)")
        .rule("logic.short-circuit", 10, "(`boolean` `pick && ||` `boolean`)");
  }

  /** Side effects inside expressions, which show the order of evaluation. */
  private static void addAssignments(Grammar grammar) {
    grammar
        .define("$T", PRIMITIVES)
        .rule("order.assignment", 3, "(`var $T` = `$T`)", "(this.$TOut[this.own(`int`)] = `$T`)");
    grammar
        .define("$T", NUMBERS)
        .rule("order.increment", 2, "(`var $T``pick ++ --`)", "(`pick ++ --``var $T`)")
        .rule("order.increment", 1, "(this.$TOut[this.own(`int`)]`pick ++ --`)")
        .rule(
            "order.compound",
            2,
            "(`var $T` `pick += -= *=` `number`)",
            "(this.$TOut[this.own(`int`)] `pick += -= *=` `number`)");
    grammar
        .define("statement", PRIMITIVES)
        .leaf("emit", 6, "this.emit(`$T`);")
        .leaf("assignment", 6, "`var $T` = `$T`;")
        .rule("emit", 20, "this.emit(`$T`);")
        .rule("assignment", 8, "`var $T` = `$T`;");
    grammar
        .define("statement", WIDE)
        .leaf("assignment", 6, "`var $T` += `$T`;")
        .rule("emit", 20, "this.emit(`$T`);")
        .rule("assignment", 16, "`var $T` `pick = += -= *=` `$T`;");
    grammar
        .define("statement")
        .simplest(";")
        .leaf("empty", 1, ";")
        .rule("wide", 1, "`var int` += `pick 128 -129 1000 32767 -32768`;");
  }

  private static void addJdkMethods(Grammar grammar) {
    Map<String, List<String>> calls = new TreeMap<>();
    for (Method method : JdkMethods.exact()) {
      if (!JdkMethods.showsNanBits(method)) {
        String key = method.getReturnType() + " " + method.getDeclaringClass().getSimpleName();
        calls.computeIfAbsent(key, unused -> new ArrayList<>()).add(callOf(method));
      }
    }
    calls.forEach(
        (key, templates) -> {
          String[] typeAndOwner = key.split(" ");
          grammar
              .define(typeAndOwner[0])
              .rule(
                  "jdk." + typeAndOwner[1],
                  1 + templates.size() / 4,
                  templates.toArray(String[]::new));
        });
  }

  private static String callOf(Method method) {
    return Stream.of(method.getParameterTypes())
        .map(type -> "`" + type + "`")
        .collect(
            Collectors.joining(
                ", ",
                method.getDeclaringClass().getSimpleName() + "." + method.getName() + "(",
                ")"));
  }

  /** The methods that would show a NaN's bits never get one. */
  private static void addRawBits(Grammar grammar) {
    String ordered = " --- static $T @ordered($T x) { return x != x ? 1 : x; }";
    grammar
        .define("$T", FLOATS)
        .rule("jdk.Math", 1, "Math.copySign(`$T`, @ordered(`$T`))" + ordered);
    grammar
        .define("int", List.of("float"))
        .rule("jdk.Float", 1, "Float.floatToRawIntBits(@ordered(`float`))" + ordered);
    grammar
        .define("long", List.of("double"))
        .rule("jdk.Double", 1, "Double.doubleToRawLongBits(@ordered(`double`))" + ordered);
  }
}
