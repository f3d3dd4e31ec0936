import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jvm2spirv.language.Cases;

/** What compilers and releases translate differently: accessors, switches, strings, finally. */
public class Java8Cases extends Cases {
  enum Operation {
    ADD,
    NEGATE,
    HALVE
  }

  interface Scaled {
    int base();

    default int scaled(int factor) {
      return base() * factor;
    }
  }

  private final class Inner implements Scaled {
    private int calls;

    private Inner() {}

    @Override
    public int base() {
      return secret + calls++;
    }
  }

  private static final int[] PRIMES = {2, 3, 5, 7, 11};

  private final Operation[] operations = Operation.values();
  private final float[] reals = {1.5f, -0.0f, Float.NaN, 1e30f, -7.25f, 3, 0.1f, 1e-40f};
  private final IntUnaryOperator held = x -> x * x + 1;
  private int secret = 17;

  public Java8Cases() {
    super(9, 8);
  }

  @Override
  public long compute(int number, int i) {
    switch (number) {
      case 0:
        return loops(i);
      case 1:
        return enumSwitch(operations[i % 3], i);
      case 2:
        return nested(i);
      case 3:
        return lambdas(i);
      case 4:
        return handlers(i);
      case 5:
        return PRIMES[i] / (i - 1);
      case 6:
        return message(i);
      case 7:
        System.out.println("item " + i + ": " + reals[i] + '%');
        return 0;
      default:
        assert reals[i] == reals[i] : i;
        return (long) reals[i] + (byte) reals[i] + (reals[i] < 1 ? 1 : reals[i] >= 3 ? 2 : 3);
    }
  }

  private static long loops(int i) {
    long sum = 0;
    outer:
    for (int prime : PRIMES) {
      int k = 0;
      do {
        if (k * prime == i) {
          continue outer;
        }
        if (sum > 500) {
          break outer;
        }
        sum += prime << k;
      } while (++k < 4);
    }
    return sum;
  }

  private static int enumSwitch(Operation operation, int x) {
    switch (operation) {
      case ADD:
        return x + 1000;
      case NEGATE:
        return -x;
      default:
        return x / 2;
    }
  }

  private int nested(int i) {
    Inner inner = new Inner();
    inner.calls += i;
    Scaled anonymous =
        new Scaled() {
          @Override
          public int base() {
            return inner.scaled(2) + i;
          }
        };
    return anonymous.scaled(3) + inner.calls;
  }

  private long lambdas(int i) {
    DoubleBinaryOperator larger = Math::max;
    Function<Integer, Long> widen = x -> (long) x << secret;
    return widen.apply(held.applyAsInt(i)) + bits(larger.applyAsDouble(reals[i], 1));
  }

  private static int handlers(int i) {
    int trail = 0;
    try {
      try {
        trail = PRIMES[i] / (i - 1);
      } finally {
        trail += 100;
      }
    } catch (ArithmeticException | ArrayIndexOutOfBoundsException e) {
      trail = -trail;
    }
    return trail;
  }

  private int message(int i) {
    if (i > 5) {
      throw new IllegalArgumentException("item " + i + " has " + reals[i]);
    }
    return i;
  }
}
