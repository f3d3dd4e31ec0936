package org.jvm2spirv.core.shape;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.shape.Question.Holder;

class DescribeTest {
  static final class Node extends Holder {
    Object next;
  }

  static final class Statics {
    static final float SCALE = Float.parseFloat("-1.5");
    static final int[] TABLE = new int[3];
  }

  static final class Broken {
    static final int[] TABLE = new int[Integer.parseInt("-1")];
  }

  @Test
  void plainForms() {
    int[] array = {};
    Question question = new Question().field("a").field("b").field("c").field(3, Holder.class, "a");
    assertEquals("array same:1 null unused", question.forms(new Holder(array, array)));
    assertEquals(
        "memory object object same:2",
        question.forms(new Holder(Memory.allocate(4), "text", new Holder("text"))));
    Holder cyclic = new Holder();
    cyclic.c = cyclic;
    assertEquals("null null same:0 null", question.forms(cyclic));
  }

  @Test
  void localStepsMatchOnlyTheirOwnSpace() {
    int[] array = new int[4];
    Holder kernel = new Holder(array, array, array);
    assertEquals(
        "array array same:2",
        new Question().field("a").field("b", "local").field("c", "local").forms(kernel));
    assertEquals(
        "array same:1 array",
        new Question().field("a").field("b", "constant").field("c", "private").forms(kernel));
  }

  @Test
  void constantArraysOver8KibAreLarge() {
    Question question =
        new Question()
            .field("a", "constant")
            .field("b", "constant")
            .field("c", "constant", "elements");
    assertEquals(
        "array array:large dense:large",
        question.forms(new Holder(new int[2048], new long[1025], new int[3][683])));
  }

  @Test
  void staticsAreInitialisedFirst() {
    Shape shape =
        new Question()
            .field(-1, Statics.class, "SCALE")
            .field(-1, Statics.class, "TABLE")
            .ask(new Holder());
    assertEquals(Form.CONSTANT, shape.form(1));
    assertEquals(Float.floatToRawIntBits(-1.5f), shape.found[1].bits);
    assertEquals(int[].class, shape.type(2));
  }

  @Test
  void anInitialiserThatThrowsIsARefusal() {
    Question question = new Question().field(-1, Broken.class, "TABLE");
    String message =
        assertThrows(KernelRefusedException.class, () -> question.ask(new Holder())).getMessage();
    assertTrue(message.contains("Broken.TABLE") && message.contains("NegativeArraySize"), message);
  }

  @Test
  void elementsByIndex() {
    Question question = new Question().field("a").element(1, 0).element(1, 1).element(1, 2);
    assertEquals(
        "array object null unused", question.forms(new Holder((Object) new Object[] {"x", null})));
  }

  @Test
  void onlyRectanglesWithRowsOfTheirOwnAreDense() {
    Question question = new Question().field("a", "elements").field("b", "elements");
    int[] row = new int[2];
    assertEquals("dense dense", question.forms(new Holder(new int[2][3][4], new int[0][])));
    assertEquals("array array", question.forms(new Holder(new int[][] {{1}, {}}, new int[1][])));
    assertEquals("array null", question.forms(new Holder(new int[][] {row, row}, null)));
    assertEquals("array array", question.forms(new Holder(new int[][] {row}, new int[][] {row})));
    assertEquals("array row", question.forms(new Holder(new int[][] {row}, row)));
    assertEquals(
        "array array", question.forms(new Holder(new int[][] {row}, new int[][] {row, null})));
    assertEquals("dense array", question.forms(new Holder(new int[1][2], new int[][] {row, null})));
  }

  @Test
  void theFlagsOfASameStepCount() {
    Object array = new int[2][2];
    Holder kernel = new Holder(array, array, array);
    assertEquals("array", new Question().field("a").forms(kernel));
    Question question = new Question().field("a").field("b", "elements");
    assertEquals("dense same:1", question.forms(kernel));
    assertEquals("array same:1 same:1", question.field("c", "rearranged").forms(kernel));
    Node node = new Node();
    assertEquals(
        "row unused same:1",
        new Question()
            .field("a")
            .field(1, Holder.class, "a")
            .field("b", "tabled")
            .forms(new Holder(node, node)));
  }

  @Test
  void aSliceOfANestedArrayMakesRowsOfBoth() {
    int[][][] cube = new int[2][2][2];
    Question question =
        new Question().field("a", "elements").field("b", "elements").link(int[][].class, "");
    assertEquals("array row", question.forms(new Holder(cube, cube[1])));
    assertEquals(
        List.of(int[].class, int[][].class), question.ask(new Holder(cube, cube[1])).tables);
  }

  @Test
  void localNestedArrays() {
    Question question =
        new Question()
            .field("a", "local", "elements")
            .field("b", "local", "elements")
            .field("c", "local", "elements");
    Holder kernel = new Holder(new int[2][2], new int[][] {{1}, null}, new AtomicInteger[3]);
    assertEquals("dense ragged dense", question.forms(kernel));
    assertEquals(List.of(), question.ask(kernel).tables);
  }

  @Test
  void anObjectWhoseClassHasATableIsARow() {
    Node head = new Node();
    head.a = new int[1];
    Question question =
        new Question().field("a").field(1, Holder.class, "a").field("b", "elements");
    assertEquals("object array array", question.forms(new Holder(head, new Node[1])));
    assertEquals("row unused array", question.forms(new Holder(head, new Node[] {new Node()})));
    assertEquals(
        "row unused array", question.table(Node.class).forms(new Holder(head, new Node[1])));
  }

  @Test
  void linksAreFollowedToAnyDepth() {
    Node last = new Node();
    Node head = last;
    for (int i = 0; i < 200_000; i++) {
      Node node = new Node();
      node.next = head;
      head = node;
    }
    Holder kernel = new Holder(head);
    Question question = new Question().field("a", "tabled").link(Node.class, "next");
    last.next = "end";
    assertEquals(List.of(String.class, Node.class), question.ask(kernel).tables);
    assertFalse(question.ask(kernel).kernelInTables);
    last.next = kernel;
    assertEquals(List.of(Node.class), question.ask(kernel).tables);
    assertTrue(question.ask(kernel).kernelInTables);
  }
}
