package org.jvm2spirv.fuzz.grammar;

import static org.jvm2spirv.fuzz.grammar.Grammar.NUMBERS;
import static org.jvm2spirv.fuzz.grammar.Grammar.PRIMITIVES;

/** The host's arrays of objects, the graphs that they lead to, and its nested arrays. */
final class GraphRules {
  private GraphRules() {}

  static void addTo(Grammar grammar) {
    addReads(grammar);
    addWalks(grammar);
    addWrites(grammar);
    addNestedArrays(grammar);
  }

  private static void addReads(Grammar grammar) {
    grammar
        .define("Vec")
        .leaf("graph.element", 2, "this.graph.vecs[this.item]", "this.graph.vecOut[this.item]")
        .rule("graph.element", 1, "this.graph.vecs[`index`]")
        .rule("graph.nested-object", 2, "`Node`.position", "`Cell`.position")
        .rule("nested.objects", 2, "this.graph.vecRows[`int` & 3][`int` & 3]");
    grammar
        .define("Shape")
        .leaf("graph.subclasses", 3, "this.graph.shapes[this.item]")
        .rule(
            "graph.subclasses", 3, "this.graph.shapes[`index`]", "this.graph.shapeOut[this.item]");
    grammar.define("Hue").rule("graph.enum", 2, "`Node`.hue");
    grammar.define("Counter").rule("graph.nested-object", 1, "`Cell`.counter");
    grammar.define("$T", PRIMITIVES).rule("graph.field", 1, "`Cell`.$TField");
    grammar.define("double").rule("graph.virtual", 3, "`Node`.value()");
    grammar.define("float").rule("graph.array", 2, "`Node`.weights[`pick 0 0 1`]");
    grammar
        .define("boolean")
        .rule("graph.identity", 3, "(`Node` `pick == !=` `Node`)")
        .rule("graph.null", 2, "(`Node`.left == null)")
        .rule("graph.subclasses", 1, "(`Node` instanceof Heavy)");
  }

  private static void addWalks(Grammar grammar) {
    grammar
        .define("Node")
        .simplest("this.graph.root")
        .leaf("object.variable", 8, "`use Node`")
        .leaf("graph.element", 3, "this.graph.nodes[this.item]", "this.graph.root")
        .rule("graph.element", 2, "this.graph.nodes[`index`]", "this.graph.nodeOut[this.item]")
        .rule("graph.link", 3, "`Node`.`pick left right`", "`Cell`.link")
        .rule("object.chosen", 1, "(`boolean` ? `Node` : `Node`)");
    grammar
        .define("statement")
        .rule(
            "graph.walk",
            3,
            """
            { Node @n = `Node`; @l: for (int @i = 0; @n != null && @i < 6; @i++) {
            this.emit(@n.key); `statement; loop @l; counter Node @n`
            @n = `boolean; repeated; counter Node @n` ? @n.left : @n.right; } }\
            """,
            "for (float @w : `Node`.weights) { this.emit(@w); }");
  }

  private static void addWrites(Grammar grammar) {
    grammar
        .define("Cell")
        .rule("graph.element", 2, "this.graph.cells[this.item]")
        .rule("graph.identity", 1, "this.graph.mirrored[ITEMS - 1 - this.item]");
    grammar.define("$T", NUMBERS).rule("graph.write", 1, "(`Cell`.$TField++)");
    grammar.define("statement", PRIMITIVES).rule("graph.write", 4, "`Cell`.$TField = `$T`;");
    grammar
        .define("statement")
        .rule("graph.array", 1, "`Cell`.bins[`int` & 3] += `int`;")
        .rule(
            "graph.move",
            2,
            "this.graph.nodeOut[this.item] = `Node`;",
            "`Cell`.link = `Node`;",
            "this.graph.shapeOut[this.item] = this.graph.shapes[`index`];")
        .rule(
            "graph.store-new",
            3,
            "`once`this.graph.vecOut[this.item] = `Vec`;",
            "`once`this.graph.vecOut[this.item] = `Vec`.plus(`Vec`);",
            """
            `once`this.graph.shapeOut[this.item] =
            `boolean` ? new Circle(`int`) : new Rounded(`int`, `short`);\
            """)
        .rule("graph.store-new.field", 1, "`once``Cell`.position = `Vec`;");
  }

  private static void addNestedArrays(Grammar grammar) {
    grammar.define("shared").rule("nested.ragged", 4, "this.graph.ragged[`int` & `pick 3 3 7`]");
    grammar.define("int").rule("nested.ragged", 1, "this.graph.ragged[`int` & 7].length");
    grammar
        .define("float")
        .rule("nested.dense", 2, "this.graph.grid[`int` & 3][`int` `pick & & %` 7]");
    grammar.define("long").rule("nested.dense", 2, "this.graph.cube[`int` & 1][`int` & 3][1]");
    grammar
        .define("short")
        .rule("nested.deep", 4, "this.graph.deep[`int` & 1][`int` & 1][0][`int` & 1]");
    grammar
        .define("statement")
        .rule(
            "nested.write",
            3,
            "this.graph.rowOut[this.item][`int` & `pick 1 1 3`] = `double`;",
            "this.graph.denseOut[this.item][`int` & 3] += `int`;",
            """
            { double[] @row = this.graph.rowOut[this.item];
            for (int @i = 0; @i < @row.length; @i++) { @row[@i] += `double; repeated`; } }\
            """)
        .rule("nested.move", 1, "this.graph.chosenRows[this.item] = this.graph.ragged[`int` & 7];");
  }
}
