package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Which writes to fields reach the host. */
class FieldWritesTest {
  private static long lastSeen;

  private double outerField;

  @Test
  void writesToOtherObjectsAndToStaticsReachTheHost() {
    Search search = new Search();
    search.wanted = 99;
    lastSeen = -1;
    search.execute(4);
    assertFalse(search.result.found);
    assertEquals(-1, search.result.index, "a field that no work-item wrote keeps its value");
    assertEquals(-1, lastSeen);

    search.wanted = 30;
    search.execute(4);
    search.execute(4);
    assertTrue(search.result.found);
    assertEquals(2, search.result.index);
    assertEquals('c', search.result.letter);
    assertEquals(2, search.result.hits, "the second run reads what the first wrote");
    assertEquals(30L << 40, lastSeen);
    assertEquals(15.0, outerField);
    assertEquals(44, Lazy.counter, "the class is initialised before the kernel adds to it");
    search.dispose();
  }

  @Test
  void writesToTheKernelStayWithTheWorkItem() {
    Scratch kernel = new Scratch();
    kernel.execute(4, 2);
    assertArrayEquals(new int[] {100, 101, 103, 106}, kernel.totals);
    assertEquals(100, kernel.total);
    kernel.dispose();
  }

  static final class Lazy {
    static int counter = Integer.parseInt("42");

    private Lazy() {}
  }

  static final class Result {
    boolean found;
    int index = -1;
    char letter;
    byte hits;
  }

  final class Search extends Kernel {
    final int[] values = {10, 20, 30, 40};
    final Result result = new Result();
    final Result sameResult = result;
    int wanted;

    @Override
    public void run() {
      int i = getGlobalId();
      if (values[i] == wanted) {
        result.found = true;
        result.index = i;
        result.letter = (char) ('a' + sameResult.index);
        sameResult.hits++;
        lastSeen = (long) wanted << 40;
        outerField = wanted / 2.0;
        Lazy.counter++;
      }
    }
  }

  static final class Scratch extends Kernel {
    final int[] totals = new int[4];
    int total = 100;

    @Override
    public void run() {
      for (int k = 0; k <= getGlobalId(); k++) {
        add(k);
      }
      totals[getGlobalId()] = total;
    }

    private void add(int amount) {
      total += amount;
    }
  }
}
