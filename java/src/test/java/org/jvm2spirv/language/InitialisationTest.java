package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A class that only the kernel uses is initialised, with its effects on other classes. */
class InitialisationTest {
  static final class Tables {
    static int[] squares;
    static int registered;
  }

  static final class Squares {
    static {
      Tables.squares = new int[] {0, 1, 4};
    }

    static int of(int i) {
      return Tables.squares[i];
    }
  }

  static class Registered {
    static {
      Tables.registered = 10;
    }
  }

  static final class Member extends Registered {
    final int number = Tables.registered;
  }

  @Test
  void byAStaticCallAndByAConstructor() {
    int[] out = new int[3];
    new Kernel() {
      @Override
      public void run() {
        out[getGlobalId()] = Squares.of(getGlobalId()) + new Member().number;
      }
    }.execute(3).dispose();
    assertArrayEquals(new int[] {10, 11, 14}, out);
  }
}
