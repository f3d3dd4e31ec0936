package org.jvm2spirv.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.jvm2spirv.core.PlainKernel.agree;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Objects that a kernel makes and stores. */
class NewObjectsTest {
  record Vector(float x, double y) {
    Vector plus(Vector other) {
      return new Vector(x + other.x, y + other.y);
    }
  }

  static final class Sums extends PlainKernel {
    final Vector[] left = new Vector[40_000];
    final Vector[] right = new Vector[left.length];
    final Vector[] out = new Vector[left.length];

    Sums() {
      Arrays.setAll(left, i -> new Vector(i, -i));
      Arrays.setAll(right, i -> new Vector(0.5f, i / 3.0));
      out[4] = right[0];
    }

    @Override
    void item(int i) {
      if (i != 4) {
        out[i] = left[i].plus(right[i]);
      }
    }
  }

  @Test
  void recordsGoIntoAnArray() {
    agree(39_999, Sums::new, k -> {}, k -> k.left[0] = k.out[9]);
  }

  static final class Accumulate extends PlainKernel {
    final Vector[] values = new Vector[100];
    final Vector step = new Vector(1, 2);

    Accumulate() {
      Arrays.setAll(values, i -> new Vector(i, 0));
    }

    @Override
    void item(int i) {
      values[i] = values[i].plus(step);
    }
  }

  @Test
  void newObjectsAreTheInputOfTheNextLaunchAndOfTheNextPass() {
    Accumulate actual = agree(100, Accumulate::new, k -> {}, k -> {});
    new Launcher().run(actual, new Launch(Devices.best(), "run", WorkRange.of(100), 5, true));
    assertEquals(new Vector(7 + 8, 16), actual.values[7]);
  }

  /** Its constructor would change the value again if the host ran it. */
  record Doubled(int value, Vector where) {
    Doubled {
      value *= 2;
    }
  }

  static final class Ring {
    final long id;
    Ring next;
    Object payload;
    String name;

    Ring(long id) {
      this.id = id;
    }
  }

  static final class Graphs extends PlainKernel {
    final Ring[] first = new Ring[30];
    final Ring[] second = new Ring[30];
    final Integer[] boxes = new Integer[30];
    final Vector shared = new Vector(1, 1);

    @Override
    void item(int i) {
      Ring a = new Ring(i);
      Ring b = new Ring(-i);
      a.next = b;
      b.next = a;
      a.payload = new Doubled(i, i % 2 == 0 ? shared : new Vector(i, i));
      first[i] = a;
      second[i] = i % 3 == 0 ? a : b;
      boxes[i] = 10 * i;
    }
  }

  @Test
  void identityCyclesAndFinalFieldsAreKept() {
    assertSame(Integer.valueOf(20), agree(30, Graphs::new, k -> {}).boxes[2]);
  }

  static final class Chains extends PlainKernel {
    final Ring[] heads = new Ring[20];
    final int[] lengths = new int[20];

    Chains() {
      Arrays.setAll(lengths, i -> 50 * i);
    }

    @Override
    void item(int i) {
      heads[i] = null;
      for (int n = 0; n < lengths[i]; n++) {
        Ring ring = new Ring(n);
        ring.next = heads[i];
        heads[i] = ring;
      }
    }
  }

  @Test
  void aLoopTakesManyRowsAndRunningOutIsAClearException() {
    Chains kernel = agree(20, Chains::new);
    Launcher launcher = new Launcher();
    System.setProperty(Setting.POOL_ROWS.property(), "100");
    try {
      Throwable thrown = assertThrows(Throwable.class, () -> kernel.launch(launcher, 20));
      assertTrue(thrown.getMessage().contains(Setting.POOL_ROWS.property()), thrown.toString());
    } finally {
      System.clearProperty(Setting.POOL_ROWS.property());
    }
    kernel.launch(launcher, 20);
    Chains expected = new Chains();
    expected.runOnJvm(20);
    SameGraph.check("after running out", expected, kernel);
  }
}
