package org.jvm2spirv.core.shape;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.shape.Question.Holder;
import org.jvm2spirv.core.tables.DenseArray;
import org.jvm2spirv.core.tables.Table;

class ShapeCheckTest {
  static final class Node {
    Object next;
  }

  private static boolean fits(Shape shape, Object kernel) {
    return new ShapeCheck(shape).read(kernel, new Object[shape.size()]);
  }

  private static boolean isCurrent(ObjectGraph graph, Shape shape, Object kernel) {
    Object[] objects = new Object[shape.size()];
    return new ShapeCheck(shape).read(kernel, objects)
        && graph.startsFrom(objects)
        && graph.isCurrent(kernel);
  }

  @Test
  void agreesWithAFullDescriptionOfFlatKernels() {
    Question question =
        new Question().field("a").field("b", "constant").field("c").field(3, Holder.class, "a");
    int[] shared = new int[1];
    Object[] values = {
      null, shared, new int[5], new int[9000], new long[1], new Holder(shared), new Holder()
    };
    Random random = new Random(1);
    List<Holder> kernels = new ArrayList<>();
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      kernels.add(new Holder(random.ints(3, 0, values.length).mapToObj(n -> values[n]).toArray()));
      shapes.add(question.ask(kernels.get(i)));
    }
    for (Shape shape : shapes) {
      String json = shape.toJson();
      assertFalse(new ShapeCheck(shape).needsGraph());
      for (int i = 0; i < kernels.size(); i++) {
        assertEquals(json.equals(shapes.get(i).toJson()), fits(shape, kernels.get(i)), json);
      }
    }
  }

  @Test
  void aGraphNoticesEachChangedReference() {
    Node[] nodes = new Node[70_000];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = new Node();
      nodes[i].next = nodes[i / 2];
    }
    Holder kernel = new Holder((Object) nodes);
    Shape shape = new Question().field("a", "elements").link(Node.class, "next").ask(kernel);
    ObjectGraph graph = ObjectGraph.build(shape, kernel);
    assertEquals(nodes.length, graph.tables().of(Node.class).size());
    for (int i : new int[] {0, 16_383, 16_384, nodes.length - 1}) {
      Node node = nodes[i];
      for (Node other : new Node[] {null, new Node(), nodes[5]}) {
        nodes[i] = other;
        assertFalse(isCurrent(graph, shape, kernel));
        nodes[i] = node;
        node.next = other;
        assertFalse(isCurrent(graph, shape, kernel));
        node.next = nodes[i / 2];
      }
    }
    assertTrue(isCurrent(graph, shape, kernel));
    assertTrue(isCurrent(graph, shape, new Holder((Object) nodes)));
    assertFalse(isCurrent(graph, shape, new Holder((Object) nodes.clone())));
  }

  @Test
  void swappedArraysKeepTheirGraph() {
    Holder kernel = new Holder(new int[2][3], new int[4][5], new int[1]);
    Shape shape =
        new Question().field("a", "elements").field("b", "elements").field("c").ask(kernel);
    ObjectGraph graph = ObjectGraph.build(shape, kernel);
    DenseArray second = graph.dense(2);
    assertTrue(isCurrent(graph, shape, new Holder(kernel.b, kernel.a, kernel.c)));
    assertSame(second, graph.dense(1));
    assertFalse(isCurrent(graph, shape, new Holder(kernel.a, kernel.b, ((int[][]) kernel.a)[1])));
    ((int[][]) kernel.b)[3] = new int[5];
    assertFalse(isCurrent(graph, shape, kernel));
    assertNotNull(ObjectGraph.build(shape, kernel));
    ((int[][]) kernel.b)[3] = new int[6];
    assertNull(ObjectGraph.build(shape, kernel));
  }

  @Test
  void newObjectsGetRowsAndReplacedOnesLoseThem() {
    Node[] nodes = {new Node(), new Node(), new Node()};
    nodes[0].next = new Node();
    Holder kernel = new Holder(nodes, nodes[2]);
    Shape shape =
        new Question().field("a", "elements").field("b").link(Node.class, "next").ask(kernel);
    ObjectGraph graph = ObjectGraph.build(shape, kernel);
    Table table = graph.tables().of(Node.class);

    // As a launch would: rows 4 to 6 are new, 5 is unreachable, and 6 refers to 4.
    Node[] made = {new Node(), new Node(), new Node()};
    made[2].next = made[0];
    table.setMade(made);
    table
        .references(shape.reach.catalog.field(shape.reach.catalog.nameOf(Node.class), "next"))
        .record(6, 4);
    graph.elements(1).scatter(0, 3, IntBuffer.wrap(new int[] {6, 1, 1}), graph.tables());

    assertTrue(graph.adoptMade());
    assertEquals(List.of(made[2], nodes[1], kernel.b, made[0]), List.of(table.rows()));
    assertSame(kernel.b, graph.tables().object(graph.handle(2)));
    assertTrue(isCurrent(graph, shape, kernel));
  }

  @Test
  void fewerClassesFitAndMoreDoNot() {
    Object[] array = {"text", new Node()};
    Holder kernel = new Holder((Object) array);
    Shape shape = new Question().field("a", "elements").ask(kernel);
    assertTrue(ObjectGraph.build(shape, kernel).isExact());
    array[0] = null;
    assertFalse(ObjectGraph.build(shape, kernel).isExact());
    array[0] = 1;
    assertNull(ObjectGraph.build(shape, kernel));
    array[0] = kernel;
    assertNull(ObjectGraph.build(shape, kernel));
  }

  @Test
  void aHandleIsTheRowAndThenTheTable() {
    Node second = new Node();
    Holder kernel = new Holder(new Object[] {1, "text", new Node(), second}, second);
    Shape shape = new Question().field("a", "elements").field("b").ask(kernel);
    ObjectGraph graph = ObjectGraph.build(shape, kernel);
    assertEquals(1 << 2 | 2, graph.handle(2));
    assertSame(second, graph.tables().object(graph.handle(2)));
  }
}
