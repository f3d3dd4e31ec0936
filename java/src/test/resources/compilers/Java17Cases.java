import org.jvm2spirv.language.Cases;

/** Records, sealed types, type patterns and switch expressions. */
public class Java17Cases extends Cases {
  sealed interface Shape permits Disc, Square {
    private int sign() {
      return this instanceof Disc ? 1 : -1;
    }

    default int signed(int x) {
      return sign() * x;
    }
  }

  record Disc(double radius) implements Shape {
    Disc {
      if (radius < 0) {
        throw new IllegalArgumentException("radius " + radius);
      }
    }
  }

  record Square(int side) implements Shape {}

  record Complex(double re, double im) {
    Complex squarePlus(Complex c) {
      return new Complex(re * re - im * im + c.re, 2 * re * im + c.im);
    }
  }

  enum Turn {
    LEFT,
    RIGHT
  }

  private final Shape[] shapes = {new Disc(2), new Square(3), null};

  public Java17Cases() {
    super(4, 8);
  }

  @Override
  public long compute(int number, int i) {
    return switch (number) {
      case 0 -> escape(new Complex(i / 4.0 - 1.5, 0.4));
      case 1 -> area(i < 3 ? shapes[i] : i % 2 == 0 ? new Disc(5 - i) : new Square(i));
      case 2 -> new Square(i).equals(shapes[1]) ? -1 : new Complex(i, 1).hashCode();
      default -> {
        var turn = i % 2 == 0 ? Turn.LEFT : Turn.RIGHT;
        yield switch (turn) {
          case LEFT -> shapes[0].signed(i);
          case RIGHT -> shapes[1].signed(i);
        };
      }
    };
  }

  private static int escape(Complex c) {
    var z = c;
    int steps = 0;
    for (; steps < 50 && z.re() * z.re() + z.im() * z.im() < 4; steps++) {
      z = z.squarePlus(c);
    }
    return steps;
  }

  private static long area(Shape shape) {
    if (shape instanceof Disc disc && disc.radius() > 0) {
      return bits(Math.PI * disc.radius() * disc.radius());
    }
    return shape instanceof Square square ? square.side() * square.side() : -1;
  }
}
