import java.util.IntSummaryStatistics;
import java.util.TreeMap;

/** Runs a random kernel's body on the JVM, on arrays without ends, and notes what it touches. */
public abstract class IndexModel {
  /** The launch runs for too long to be worth following. */
  static final class TooLong extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final IntSummaryStatistics a = new IntSummaryStatistics();
  final IntSummaryStatistics b = new IntSummaryStatistics();
  final TreeMap<Integer, Integer> out = new TreeMap<>();
  int n;
  int m;
  private int ticks;

  abstract void body(int x, int y, int width);

  static int element(int i) {
    return (i * 0x9E3779B9 >>> 26) - 16;
  }

  /** Returns false if a work-item divides by zero. */
  boolean run(int first, int last, int width, int height) {
    boolean passed = true;
    for (int y = 0; y < height; y++) {
      for (int x = first; x <= last; x++) {
        ticks = 0;
        try {
          body(x, y, width);
        } catch (ArithmeticException e) {
          passed = false;
        }
      }
    }
    return passed;
  }

  int readA(int i) {
    a.accept(i);
    return element(i);
  }

  int readB(int i) {
    b.accept(i);
    return element(i);
  }

  void write(int i, int value) {
    out.put(i, value);
  }

  void keep(int value) {}

  void tick() {
    if (++ticks > 3000) {
      throw new TooLong();
    }
  }
}
