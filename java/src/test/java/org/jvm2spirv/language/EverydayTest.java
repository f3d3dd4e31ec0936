package org.jvm2spirv.language;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.jvm2spirv.differential.Twins;

/** Small programs, written as if no device were in sight. */
class EverydayTest {
  @TestFactory
  Stream<DynamicTest> algorithms() {
    return Cases.tests(new Twins<>(Algorithms::new));
  }

  @TestFactory
  Stream<DynamicTest> abstractions() {
    return Cases.tests(new Twins<>(Abstractions::new));
  }

  @TestFactory
  Stream<DynamicTest> library() {
    return Cases.tests(new Twins<>(Library::new));
  }

  static final class SplitMix {
    private long state;

    SplitMix(long seed) {
      state = seed;
    }

    long next() {
      long z = state += 0x9e3779b97f4a7c15L;
      z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
      return z ^ (z >>> 27);
    }

    int below(int bound) {
      return (int) Long.remainderUnsigned(next(), bound);
    }
  }

  static final class IntStack {
    private final int[] items;
    private int size;

    IntStack(int capacity) {
      items = new int[capacity];
    }

    void push(int item) {
      items[size++] = item;
    }

    int pop() {
      if (size == 0) {
        throw new NoSuchElementException("the stack is empty");
      }
      return items[--size];
    }
  }

  static final class Matrix {
    final double[][] cells = new double[2][2];

    static Matrix of(double a, double b, double c, double d) {
      Matrix made = new Matrix();
      made.cells[0][0] = a;
      made.cells[0][1] = b;
      made.cells[1] = new double[] {c, d};
      return made;
    }

    Matrix times(Matrix other) {
      Matrix product = new Matrix();
      for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
          for (int k = 0; k < 2; k++) {
            product.cells[row][column] += cells[row][k] * other.cells[k][column];
          }
        }
      }
      return product;
    }
  }

  enum Op {
    PUSH,
    ADD,
    DIVIDE,
    REPEAT
  }

  static final class Algorithms extends Cases {
    private static final int[][] STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    private final char[][] words = {"kitten".toCharArray(), "sitting".toCharArray(), {}};
    private final char[] wanted = "mitten".toCharArray();
    private final Op[] program = {Op.PUSH, Op.PUSH, Op.ADD, Op.PUSH, Op.DIVIDE, Op.REPEAT, Op.ADD};

    Algorithms() {
      super(6, 12);
    }

    @Override
    public long compute(int number, int i) {
      return switch (number) {
        case 0 -> editDistance(words[i % 3], wanted);
        case 1 -> interpret(i);
        case 2 -> bits(power(Matrix.of(1, 1, 1, 0.5), i).cells[0][1]);
        case 3 -> walk(new SplitMix(i));
        case 4 -> fibonacci(i);
        default -> floodFill(new SplitMix(i));
      };
    }

    private static int editDistance(char[] from, char[] to) {
      int[] previous = new int[to.length + 1];
      Arrays.setAll(previous, j -> j);
      for (char letter : from) {
        int[] current = new int[previous.length];
        current[0] = previous[0] + 1;
        for (int j = 1; j < current.length; j++) {
          int replaced = previous[j - 1] + (letter == to[j - 1] ? 0 : 1);
          current[j] = Math.min(replaced, Math.min(previous[j], current[j - 1]) + 1);
        }
        previous = current;
      }
      return previous[to.length];
    }

    private int interpret(int input) {
      IntStack stack = new IntStack(3);
      for (int at = input % 2; at < program.length; at++) {
        switch (program[at]) {
          case PUSH -> stack.push(input - at);
          case ADD -> stack.push(stack.pop() + stack.pop());
          case DIVIDE -> stack.push(stack.pop() / stack.pop());
          default -> stack.push(stack.items[stack.size - 1]);
        }
      }
      return stack.pop();
    }

    private static Matrix power(Matrix base, int exponent) {
      Matrix result = Matrix.of(1, 0, 0, 1);
      for (; exponent > 0; exponent >>= 1, base = base.times(base)) {
        if ((exponent & 1) != 0) {
          result = result.times(base);
        }
      }
      return result;
    }

    private static int walk(SplitMix random) {
      int[] position = {0, 0};
      for (int step = 0; step < 20; step++) {
        int[] move = STEPS[random.below(STEPS.length)];
        position = new int[] {position[0] + move[0], position[1] + move[1]};
      }
      return Arrays.hashCode(position);
    }

    private static long fibonacci(int n) {
      long a = 0;
      long b = 1;
      for (; n != 0; n--) {
        long sum = a + b;
        a = b;
        b = sum;
      }
      return a;
    }

    private static int floodFill(SplitMix random) {
      record Square(int x, int y) {}

      boolean[][] blocked = new boolean[4][4];
      for (boolean[] row : blocked) {
        row[random.below(4)] = true;
      }
      Square[] queue = new Square[17];
      int count = 0;
      queue[count++] = new Square(0, 0);
      for (int head = 0; head < count; head++) {
        for (int[] step : STEPS) {
          Square next = new Square(queue[head].x + step[0], queue[head].y + step[1]);
          if ((next.x | next.y) >>> 2 == 0 && !blocked[next.y][next.x]) {
            blocked[next.y][next.x] = true;
            queue[count++] = next;
          }
        }
      }
      return count;
    }
  }

  record Span(int from, int to) implements Iterable<Integer> {
    Span {
      if (from > to) {
        throw new IllegalArgumentException("%d is after %d".formatted(from, to));
      }
    }

    @Override
    public Iterator<Integer> iterator() {
      return new Iterator<>() {
        private int at = from;

        @Override
        public boolean hasNext() {
          return at < to;
        }

        @Override
        public Integer next() {
          return at++;
        }
      };
    }
  }

  record Offer(int price, double distance) implements Comparable<Offer> {
    @Override
    public int compareTo(Offer other) {
      return Integer.compare(price, other.price);
    }
  }

  /** An expression tree of the host's, whose depth its shape fixes. */
  interface Term {
    double at(double x);

    default Term plus(Term other) {
      return x -> at(x) + other.at(x);
    }

    default Term times(Term other) {
      return x -> at(x) * other.at(x);
    }
  }

  record Shifted(Term inner, double by) implements Term {
    @Override
    public double at(double x) {
      return inner.at(x - by) + 1;
    }
  }

  static final class Point {
    int across;
    int down;

    Point moved(int by) {
      Point copy = new Point();
      copy.across = across + by;
      return copy;
    }
  }

  static final class Abstractions extends Cases {
    private static final Comparator<Offer> NEAREST =
        Comparator.comparingDouble(Offer::distance).thenComparing(Comparator.reverseOrder());

    private final Offer[] offers = {new Offer(5, 2.5), new Offer(3, 0.5), new Offer(9, 0.5)};
    private final Term polynomial = ((Term) x -> x).times(x -> x - 1).plus(x -> 0.25);
    private final DoubleUnaryOperator[] curves = {Math::sqrt, x -> x * x, Math::abs};
    private final Point origin = new Point();

    Abstractions() {
      super(10, 12);
    }

    @Override
    public long compute(int number, int i) {
      return switch (number) {
        case 0 -> fold(new Span(i, 9), 1, (a, b) -> a * 3 + b);
        case 1 -> least(offers, i % 2 == 0 ? NEAREST : Comparator.naturalOrder()).price();
        case 2 -> bits(polynomial.plus(x -> i).at(i / 3.0));
        case 3 ->
            bits(curves[i % 3].andThen(x -> x + i).compose(Math::floor).applyAsDouble(i * 1.5));
        case 4 -> Optional.of(i).filter(n -> n % 3 > 0).map(n -> n * 2L).orElseGet(() -> -1L);
        case 5 -> first(k -> k * k > i + 5).orElseThrow();
        case 6 -> curried(i);
        case 7 -> bits(new Shifted(new Shifted(new Shifted(x -> x * x, i), 2), 0.5).at(1));
        case 8 -> described(i);
        default -> origin.moved(i).moved(2).across + origin.across;
      };
    }

    private static <T> T fold(Iterable<T> items, T start, BinaryOperator<T> combine) {
      T result = start;
      for (T item : items) {
        result = combine.apply(result, item);
      }
      return result;
    }

    private static <T> T least(T[] items, Comparator<? super T> order) {
      T best = null;
      for (T item : items) {
        best = best == null || order.compare(item, best) < 0 ? item : best;
      }
      return best;
    }

    private static OptionalInt first(IntPredicate wanted) {
      for (int k = 0; k < 4; k++) {
        if (wanted.test(k)) {
          return OptionalInt.of(k);
        }
      }
      return OptionalInt.empty();
    }

    private static int described(int i) {
      Object detail = i % 2 == 0 ? (Object) Integer.toString(i) : (Object) (i / 2f);
      if (i > 9) {
        throw new IllegalStateException(detail.toString() + new Offer(i, 0.5));
      }
      System.out.println(new Span(0, i));
      return Op.values()[i % 4].compareTo(Op.DIVIDE);
    }

    private static int curried(int i) {
      Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;
      IntFunction<int[]> allocate = int[]::new;
      Supplier<Point> fresh = Point::new;
      return add.apply(i).andThen(add.apply(1000)).apply(allocate.apply(3).length)
          + fresh.get().down;
    }
  }

  static final class Library extends Cases {
    private final int[] sorted = {2, 3, 5, 7, 11, 13};
    private final float[] reals = {0.5f, -0f, Float.NaN, 0, -3};
    private final Offer[] offers = {new Offer(5, 2.5), null, new Offer(3, 0.5)};
    private final int[][] rows = {{1, 2, 3}, {4, 5, 6}};

    Library() {
      super(10, 12);
    }

    @Override
    public long compute(int number, int i) {
      return switch (number) {
        case 0 -> Arrays.binarySearch(sorted, i);
        case 1 -> Arrays.copyOf(sorted, 8)[i] + Arrays.copyOfRange(sorted, 2, 5)[i % 3];
        case 2 -> Arrays.equals(new int[] {2, 3, 5, 7, i, 13}, sorted) ? 1 : 0;
        case 3 -> median(i);
        case 4 -> Objects.hash(i, i * 0.5f, offers[i % 3]);
        case 5 -> Objects.requireNonNull(offers[i % 3], "no offer").price();
        case 6 -> Character.isDigit((char) ('4' + i)) ? Character.digit('4' + i, 10) : -1;
        case 7 -> cheapest(i);
        case 8 -> rows[1].length + Arrays.compare(rows[i % 2], new int[] {1, 2, i});
        default -> Character.toUpperCase((char) ('W' + 3 * i));
      };
    }

    private long cheapest(int i) {
      Offer[] all = {offers[0], new Offer(i, 7), offers[2], new Offer(5, 9)};
      Arrays.sort(all);
      long[] shuffled = new long[60];
      SplitMix random = new SplitMix(i);
      Arrays.setAll(shuffled, k -> random.next());
      long[] before = shuffled.clone();
      Arrays.sort(shuffled, i, 70 - 2 * i);
      return bits(all[2].distance())
          + Arrays.hashCode(shuffled)
          + Arrays.mismatch(before, shuffled);
    }

    private long median(int i) {
      float[] window = reals.clone();
      window[0] = i - 5;
      Arrays.sort(window);
      int[] digits = {i, 7, 3, i * i % 10};
      Arrays.sort(digits, 1, 4);
      return bits(window[2]) + digits[2];
    }
  }
}
