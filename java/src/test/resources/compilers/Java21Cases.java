import org.jvm2spirv.language.Cases;

/** Record patterns, and switches on patterns. */
public class Java21Cases extends Cases {
  sealed interface Term {}

  record Constant(int value) implements Term {}

  record Sum(Constant left, Constant right) implements Term {}

  enum Special implements Term {
    ZERO,
    ONE
  }

  private final Term[] terms = {new Constant(4), Special.ONE, null, Special.ZERO};

  public Java21Cases() {
    super(4, 8);
  }

  @Override
  public long compute(int number, int i) {
    Term term = i < 4 ? terms[i] : i < 6 ? new Constant(-i) : new Sum(new Constant(i), constant(i));
    return switch (number) {
      case 0 -> term instanceof Sum(Constant(int a), Constant(var b)) ? a * b : -1;
      case 1 -> evaluate(term);
      case 2 -> classify(i < 2 ? (Object) i : i < 4 ? (Object) (i / 2f) : term);
      default -> guarded(i % 2 == 0 ? Special.ZERO : Special.ONE, i);
    };
  }

  private static Constant constant(int i) {
    return i == 7 ? null : new Constant(3);
  }

  private static int evaluate(Term term) {
    return switch (term) {
      case Constant(int value) when value < 0 -> -value;
      case Constant constant -> constant.value();
      case Sum(Constant(int a), Constant(int b)) -> a + b;
      case Special.ZERO -> 0;
      case Special.ONE -> 1;
    };
  }

  private static long classify(Object object) {
    return switch (object) {
      case null -> 0;
      case Integer n when n > 0 -> n + 10;
      case Number n -> bits(n.doubleValue());
      default -> 1;
    };
  }

  private static int guarded(Special special, int i) {
    return switch (special) {
      case ZERO -> 5;
      case Special other when i > 4 -> other.ordinal() + 6;
      case Special other -> other.ordinal();
    };
  }
}
