package org.jvm2spirv.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.jvm2spirv.core.PlainKernel.agree;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Arrays of objects that exist before the launch. */
class ObjectArraysTest {
  static class Base {
    private boolean flag;
    private byte small;
    private char letter;
    private short medium;

    void step(int i) {
      flag = !flag;
      small -= (byte) i;
      letter -= (char) (i + small);
      medium += (short) (letter / 3);
    }
  }

  static class Derived extends Base {
    private int small;
    private long big;
    private float single;
    private double wide;
    String label;

    double getWide() {
      return wide;
    }

    void setWide(double wide) {
      this.wide = wide;
    }

    @Override
    void step(int i) {
      super.step(i);
      small += i;
      big -= (long) small << 33;
      single += i / 3f;
    }
  }

  static final class EveryType extends PlainKernel {
    final Derived[] items = new Derived[40_000];

    EveryType() {
      Arrays.setAll(items, i -> new Derived());
      items[7].label = "kept";
    }

    @Override
    void item(int i) {
      items[i].step(i);
      if (i % 3 == 0) {
        items[i].setWide(items[i].getWide() - 0.1 * i);
      }
    }
  }

  @Test
  void inheritedPrivateAndHiddenFieldsOfEveryType() {
    agree(39_990, EveryType::new, k -> k.items[6].setWide(1e300), k -> k.items[9] = new Derived());
  }

  enum Unit {
    METRE,
    FOOT {
      @Override
      float scale() {
        return 0.3f;
      }
    },
    INCH;

    float scale() {
      return 1 + ordinal();
    }
  }

  record Point(float x, float y) {}

  interface Figure {
    float size();
  }

  record Segment(Point from, Point to, Unit unit) implements Figure {
    @Override
    public float size() {
      return (to.x() - from.x() + to.y()) * (unit == Unit.INCH ? -1 : unit.scale());
    }
  }

  static final class Samples implements Figure {
    final float[] values;

    Samples(float[] values) {
      this.values = values;
    }

    @Override
    public float size() {
      float sum = 0;
      for (int i = 0; values != null && i < values.length; i++) {
        sum += values[i]++;
      }
      return sum;
    }
  }

  static final class Mixed extends PlainKernel {
    final Figure[] figures = new Figure[60];
    final float[] sizes = new float[60];

    Mixed() {
      Point origin = new Point(1, 2);
      for (int i = 0; i < figures.length; i += 3) {
        figures[i] = new Segment(origin, new Point(i, -i), Unit.values()[i / 3 % 3]);
        figures[i + 1] = new Samples(i == 9 ? null : new float[i % 7]);
      }
    }

    @Override
    void item(int i) {
      sizes[i] = figures[i] == null ? -1 : figures[i].size();
    }
  }

  @Test
  void nestedObjectsArraysEnumsNullsAndSubclasses() {
    agree(
        60,
        Mixed::new,
        k -> k.figures[2] = new Samples(new float[] {1, 2}),
        k -> Arrays.fill(k.figures, new Segment(new Point(0, 1), new Point(5, 6), Unit.FOOT)));
  }

  static final class Node {
    int key;
    int visits;
    Node left;
    Node right;

    static Node tree(int low, int high) {
      if (low >= high) {
        return null;
      }
      Node node = new Node();
      node.key = (low + high) / 2;
      node.left = tree(low, node.key);
      node.right = tree(node.key + 1, high);
      return node;
    }
  }

  static final class Search extends PlainKernel {
    Node root = Node.tree(0, 100);
    final Node result = new Node();
    final Node[] found = new Node[120];

    @Override
    void item(int i) {
      Node node = root;
      while (node != null && node.key != i) {
        node = i < node.key ? node.left : node.right;
      }
      found[i] = node;
      if (node != null) {
        node.visits++;
      }
      if (i == 17) {
        result.left = node;
      }
    }

    void growChain() {
      Node node = root;
      node.right = null;
      for (int key = 51; key < 100_000; key++, node = node.right) {
        node.right = new Node();
        node.right.key = key;
      }
    }
  }

  @Test
  void walksATreeOfAnyDepth() {
    agree(120, Search::new, k -> k.root.left = null, Search::growChain, k -> k.root = null);
  }

  static final class Identity extends PlainKernel {
    final Node[] first = new Node[8];
    final Node[] second = new Node[16];
    final Node special;
    final int[] out = new int[8];

    Identity() {
      Arrays.setAll(first, i -> new Node());
      Arrays.setAll(second, i -> first[i / 2]);
      special = first[3];
    }

    @Override
    void item(int i) {
      first[i].key += i;
      second[2 * i].key *= 3;
      out[i] = second[2 * i + 1].key + (first[i] == second[2 * i] ? 100 : 0);
      if (first[i] == special) {
        special.key = -first[i].key;
      }
    }
  }

  @Test
  void anObjectThatAppearsTwiceIsOneObject() {
    agree(8, Identity::new, k -> k.second[4] = new Node());
  }

  static final class Twice extends PlainKernel {
    final Node[] first = new Node[50_000];
    final Node[] second = new Node[first.length];
    final int[] out = new int[first.length];

    Twice() {
      Arrays.setAll(first, i -> new Node());
      Arrays.setAll(second, i -> new Node());
    }

    @Override
    void item(int i) {
      out[i] = first[i] == second[i] ? -1 : first[i] == first[0] ? -2 : i;
    }
  }

  @Test
  void oneRepeatIsFoundAmongManyDistinctObjects() {
    agree(
        50_000,
        Twice::new,
        k -> k.second[49_999] = k.first[49_999],
        k -> k.first[31_000] = k.first[0],
        k -> k.second[7] = k.first[7] = null);
  }

  static final class Moves extends PlainKernel {
    Node[] from = new Node[50];
    Node[] to = new Node[50];

    Moves() {
      Arrays.setAll(from, i -> i % 7 == 0 ? null : Node.tree(0, 2 + i));
      Arrays.setAll(to, i -> new Node());
    }

    @Override
    void item(int i) {
      Node node = from[49 - i];
      if (i % 5 != 0) {
        to[i] = node;
      }
      if (node != null) {
        Node left = node.left;
        node.left = node.right;
        node.right = left;
      }
    }

    void swap() {
      Node[] other = from;
      from = to;
      to = other;
    }
  }

  @Test
  void referencesMoveBetweenArraysAndFields() {
    agree(
        50, Moves::new, k -> k.to[1] = null, Moves::swap, Moves::swap, k -> k.from[0] = new Node());
  }

  static final class FromJdk extends PlainKernel {
    final Integer[] boxes = {1, -200, 70_000, null};
    final AtomicInteger[] bins = {new AtomicInteger(5), new AtomicInteger()};
    final AtomicLong total = new AtomicLong(1L << 40);
    final Double scale = 2.5;

    @Override
    void item(int i) {
      Integer box = boxes[i % 4];
      bins[i % 2].addAndGet(box == null ? 0 : box);
      total.addAndGet((long) (i * scale));
    }
  }

  @Test
  void boxesAndAtomics() {
    agree(1000, FromJdk::new, k -> k.bins[1] = k.bins[0]);
  }

  static final class Particles extends PlainKernel {
    final Derived[] items = new Derived[1 << 16];

    Particles() {
      Arrays.setAll(items, i -> new Derived());
    }

    @Override
    void item(int i) {
      items[i].single += items[i].small + 1;
    }
  }

  @Test
  void onlyTouchedColumnsMoveAndHandlesMoveOnce() {
    Particles kernel = new Particles();
    Launcher launcher = new Launcher();
    kernel.launch(launcher, kernel.items.length);
    LaunchProfile second = kernel.launch(launcher, kernel.items.length);
    long column = Devices.best().driver().sharesMemory() ? 0 : 4L * kernel.items.length;
    assertEquals(2 * column, second.bytesUploaded(), 1024);
    assertEquals(2, kernel.items[99].single);
  }

  @Test
  void aNullElementThrowsAndTheKernelRunsAgain() {
    Particles kernel = new Particles();
    Launcher launcher = new Launcher();
    Derived kept = kernel.items[5];
    kernel.items[5] = null;
    NullPointerException thrown =
        assertThrows(NullPointerException.class, () -> kernel.launch(launcher, 10));
    assertEquals(5, FailedWorkItem.of(thrown)[0]);
    kernel.items[5] = kept;
    kernel.launch(launcher, 10);
    assertSame(kept, kernel.items[5]);
    assertEquals(1, kept.single);
  }
}
