package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.INTEGERS;
import static org.jvm2spirv.fuzz.grammar.Grammar.WIDE;

/** Faults, {@code throw}, {@code assert}, and the statements that handle them. */
final class ExceptionRules {
  private ExceptionRules() {}

  static void addTo(Grammar grammar) {
    addFaults(grammar);
    addThrows(grammar);
    addHandlers(grammar);
  }

  /** A "fault" is a statement that throws in some work-items. */
  private static void addFaults(Grammar grammar) {
    grammar.define("$T", INTEGERS).rule("fault.division", 2, "(`$T` `pick / %` `$T`)");
    grammar.define("rare").simplest("true").rule("comparison", 1, "((`int` & 7) == 3)");
    grammar
        .define("fault", INTEGERS)
        .simplest(";")
        .rule("fault.division", 3, "`var $T` `pick /= %=` `$T` & 3;")
        .rule("fault.overflow", 2, "`var $T` = Math.`pick addExact multiplyExact`(`$T`, `$T`);");
    grammar
        .define("fault")
        .rule(
            "fault.index", 3, "this.emit(this.floats[`int` % 40]);", "`var int` = `shared`[`int`];")
        .rule(
            "fault.index.store",
            2,
            "this.longOut[`rare` ? `pick -1 128 Integer.MIN_VALUE` : this.own(0)] = `long`;")
        .rule(
            "fault.null",
            3,
            "if (`rare`) { this.missing[`int`] = `int`; }",
            "{ Counter @c = `rare` ? null : `Counter`; @c.total = `long`; }",
            "{ Integer @n = `rare` ? null : (Integer) `int`; `var int` += @n; }")
        .rule(
            "fault.cast", 2, "{ Circle @c = (Circle) (Shape) `Shape`; `var int` += @c.radius(); }")
        .rule("fault.check-index", 1, "`var int` = Objects.checkIndex(`int` & 15, `int` & 31);")
        .rule("throw", 6, "if (`rare`) { throw `exception`; }")
        .rule(
            "assert",
            2,
            "assert !`rare`;",
            "assert !`rare` : \"broken at \" + `use int`;",
            "assert !`rare` : `long`;");
    grammar.define("statement").rule("fault", 6, "`fault`");
  }

  private static void addThrows(Grammar grammar) {
    grammar
        .define("exception")
        .simplest("new IllegalStateException()")
        .rule(
            "throw",
            2,
            "new `pick IllegalStateException ArithmeticException`()",
            "new `pick IllegalArgumentException IndexOutOfBoundsException`(\"50% off\")")
        .rule("throw.own-class", 2, "new Fault(`int`)");
    grammar
        .define("exception", Grammar.PRIMITIVES)
        // A constant could be half a surrogate pair, which a string literal does not keep.
        .rule(
            "throw.message",
            3,
            "new IllegalArgumentException(\"got \" + (this.booleanValue ? `$T` : `$T`) + \"!\")");
  }

  private static void addHandlers(Grammar grammar) {
    String tried = "try { `statement*` `fault` `statement` }";
    grammar
        .define("statement")
        .rule(
            "catch",
            8,
            tried + " catch (RuntimeException @e) { `statement*` }",
            tried
                + """
                 catch (`pick ArithmeticException IndexOutOfBoundsException` @e) { `statement` }
                catch (NullPointerException | ClassCastException @e) { `statement` }\
                """,
            tried + " catch (Throwable @e) { this.emit(@e instanceof ArithmeticException); }")
        .rule(
            "catch.own-class",
            1,
            """
            try { if (`boolean`) { throw new Fault(`int`); } `fault` }
            catch (Fault @e) { this.emit(@e.code); }\
            """)
        .rule(
            "catch.rethrow",
            2,
            tried + " catch (RuntimeException @e) { if (`boolean`) { throw @e; } `statement` }",
            tried + " catch (RuntimeException @e) { throw `exception`; }",
            tried + " catch (RuntimeException @e) { throw new IllegalStateException(\"in\", @e); }")
        .rule(
            "finally",
            4,
            "try { `statement*` } finally { `statement` }",
            tried + " catch (RuntimeException @e) { `statement` } finally { `statement` }",
            "try { " + tried + " finally { `statement` } } catch (Exception @e) { `statement` }");
    grammar
        .define("$T", WIDE)
        .rule(
            "catch.from-callee",
            2,
            """
            this.@m(`int`) --- $T @m(int @a) { try { return @inner(@a); }
            catch (RuntimeException e) { return `$T; method; int @a`; } }
            $T @inner(int @a) { `fault; method; var int @a` return `$T; method; var int @a`; }\
            """);
  }
}
