package org.jvm2spirv.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvm2spirv.differential.Javac;
import org.jvm2spirv.differential.KernelLoader;
import org.jvm2spirv.differential.Twins;

/** {@code throw}, {@code catch}, {@code finally} and {@code assert}. */
class HandlersTest {
  private static final String ASSERTING =
      """
      public class Asserting extends org.jvm2spirv.language.Cases {
        public Asserting() { super(4, 4); }
        public long compute(int number, int i) {
          int evaluated = 0;
          switch (number) {
            case 0: assert i != 2; break;
            case 1: assert i != 2 : "item " + i + " is " + i / 4f; break;
            case 2: assert i != 2 : (char) ('a' + i); break;
            default: assert ++evaluated > 0;
          }
          return evaluated;
        }
      }
      """;

  @TestFactory
  Stream<DynamicTest> handlers() {
    return Cases.tests(new Twins<>(Handlers::new));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void assertFollowsTheClassLoader(boolean enabled, @TempDir Path folder) throws IOException {
    Javac.compile(List.of(Files.writeString(folder.resolve("Asserting.java"), ASSERTING)), folder);
    try (KernelLoader loader = new KernelLoader(List.of(folder))) {
      loader.setDefaultAssertionStatus(enabled);
      Twins<Cases> twins = loader.twins("Asserting", Cases.class);
      Cases.checkAll(twins);
      Assertions.assertEquals(enabled, twins.exceptions() > 0);
    }
  }

  static final class OutOfRange extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    final int value;

    OutOfRange(int value, double limit) {
      super(value + " is over " + limit);
      this.value = value;
    }
  }

  static final class Located extends RuntimeException {
    private static final long serialVersionUID = 1;
    int row = -1;
    boolean urgent;
    String stage;

    @Override
    public String getMessage() {
      return stage + " row " + row + (urgent ? "!" : "");
    }
  }

  static final class Resource implements AutoCloseable {
    private final int[] log;
    private final int digit;

    Resource(int[] log, int digit) {
      this.log = log;
      this.digit = digit;
    }

    @Override
    public void close() {
      log[0] = log[0] * 10 + digit;
    }
  }

  static final class Handlers extends Cases {
    final int[] four = {1, 0, 3, 4};

    Handlers() {
      super(17, 8);
    }

    @Override
    public long compute(int number, int i) {
      return switch (number) {
        case 0 -> limited(i);
        case 1 -> firstMatchingHandler(i);
        case 2 -> ownField(i);
        case 3 -> checked(i);
        case 4 -> finallyOnEveryExit(i);
        case 5 -> finallyReplaces(i);
        case 6 -> valueIsTakenBeforeFinally(i);
        case 7 -> resources(i);
        case 8 -> wrapped(i);
        case 9 -> rethrownKeepsItsTrace(i);
        case 10 -> madeEarlierThanThrown(i);
        case 11 -> retried(i);
        case 12 -> quoted(i);
        case 13 -> messageAndCause(i);
        case 14 -> causedLater(i);
        case 15 -> changedInFlight(i);
        default -> formatted(i);
      };
    }

    private int risky(int i) {
      return 12 / four[i];
    }

    private static int limited(int i) {
      if (i > 5) {
        throw new OutOfRange(i, 5.5);
      }
      return i;
    }

    private int firstMatchingHandler(int i) {
      try {
        return limited(i) + risky(i);
      } catch (IllegalArgumentException e) {
        return -1;
      } catch (IndexOutOfBoundsException e) {
        return -2;
      } catch (RuntimeException e) {
        return -3;
      }
    }

    private static int ownField(int i) {
      try {
        return limited(i);
      } catch (OutOfRange e) {
        return -e.value;
      }
    }

    private static int checked(int i) {
      try {
        if (i % 3 == 0) {
          throw new IOException("never seen");
        }
        return i;
      } catch (IOException e) {
        return -i;
      }
    }

    private long finallyOnEveryExit(int i) {
      long trail = 0;
      for (int k = 0; k < 4; k++) {
        try {
          try {
            if (k == i) {
              continue;
            }
            if (k + 4 == i) {
              break;
            }
            trail = trail * 16 + risky(k);
          } finally {
            trail = trail * 16 + 13;
          }
        } catch (ArithmeticException e) {
          trail = trail * 16 + 14;
        }
      }
      return trail;
    }

    private int finallyReplaces(int i) {
      try {
        return risky(i);
      } finally {
        limited(i);
      }
    }

    private static int valueIsTakenBeforeFinally(int i) {
      int[] box = {i};
      try {
        return box[0]++;
      } finally {
        box[0] = -1;
      }
    }

    private int resources(int i) {
      int[] log = {0};
      try (Resource first = new Resource(log, 1);
          Resource second = i == 2 ? null : new Resource(log, 2)) {
        log[0] = risky(i) + (first == second ? 1 : 0);
      } catch (ArithmeticException e) {
        return -log[0];
      }
      return log[0];
    }

    private int wrapped(int i) {
      try {
        return risky(i);
      } catch (RuntimeException e) {
        throw new IllegalStateException("item " + i, e);
      }
    }

    private int rethrownKeepsItsTrace(int i) {
      try {
        return risky(i);
      } catch (RuntimeException e) {
        if (i == 7) {
          return 0;
        }
        throw e;
      }
    }

    private static int madeEarlierThanThrown(int i) {
      RuntimeException odd = new UnsupportedOperationException(i > 4 ? "large" : "small");
      RuntimeException chosen = i % 2 == 1 ? odd : new ArithmeticException();
      if (i > 2) {
        throw chosen;
      }
      return i;
    }

    private int retried(int i) {
      for (int attempt = i; ; attempt--) {
        try {
          return attempt * 100 + risky(attempt);
        } catch (ArrayIndexOutOfBoundsException | ArithmeticException e) {
          continue;
        }
      }
    }

    private int quoted(int i) {
      try {
        return limited(i) + risky(i);
      } catch (RuntimeException e) {
        throw new IllegalStateException("item " + i + ": " + e.getMessage());
      }
    }

    private int messageAndCause(int i) {
      try {
        return switch (i) {
          case 0 -> throw new IllegalStateException();
          case 1 -> throw new IllegalStateException(new ArithmeticException("inner"));
          case 2 -> throw new IndexOutOfBoundsException(i);
          case 3 -> throw new AssertionError(i / 2.0);
          default -> wrapped(i);
        };
      } catch (RuntimeException | AssertionError e) {
        System.out.println(e.getLocalizedMessage());
        return (e.getMessage() == null ? 1 : 0)
            + (e.getCause() instanceof ArithmeticException ? 2 : 0)
            + (e.getCause() == null ? 4 : 0);
      }
    }

    private int causedLater(int i) {
      try {
        return risky(i);
      } catch (RuntimeException e) {
        throw (RuntimeException) new ArithmeticException("later").initCause(e);
      }
    }

    private static int changedInFlight(int i) {
      try {
        if (i > 5) {
          throw new Located();
        }
        return i;
      } catch (Located e) {
        e.row = i;
        e.urgent = i == 7;
        e.stage = i == 6 ? "reading" : "writing " + i;
        throw e;
      }
    }

    private static int formatted(int i) {
      if (i == 6) {
        throw new IllegalArgumentException(String.format("%d is %.1f%% too much", i, i * 2.5));
      }
      return i;
    }
  }
}
