package org.jvm2spirv.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.Accelerator;

/** Programs as people write them with objects and lambdas, against the same on Java threads. */
class ObjectIdiomsTest {
  private static final int N = 37;

  /** The program gives all that it made or changed. */
  private static void agree(Function<Accelerator, Object[]> program) {
    try (Accelerator threads = Accelerator.threads();
        Accelerator gpu = Accelerator.best()) {
      SameGraph.check("result", program.apply(threads), program.apply(gpu));
    }
  }

  private static <T> T[] fill(T[] array, IntFunction<T> element) {
    Arrays.setAll(array, element);
    return array;
  }

  private static Object[] all(Object... results) {
    return results;
  }

  record Vec(float x, float y) {
    static final Vec ZERO = new Vec(0, 0);

    Vec plus(Vec other) {
      return new Vec(x + other.x, y + other.y);
    }
  }

  enum Phase {
    SOLID(2),
    LIQUID(3),
    GAS(5);

    final int weight;

    Phase(int weight) {
      this.weight = weight;
    }

    Phase next() {
      return values()[(ordinal() + 1) % values().length];
    }
  }

  record Body(String name, Vec position, Vec velocity, Phase phase) {
    Body moved() {
      return new Body(name, position.plus(velocity), velocity, phase.next());
    }
  }

  @Test
  void immutableBodiesStepManyTimes() {
    agree(
        gpu -> {
          Body[] bodies =
              fill(
                  new Body[N],
                  i ->
                      new Body(
                          "b" + i, i < 3 ? Vec.ZERO : new Vec(i, 0), new Vec(1, i), Phase.GAS));
          Body[] first = bodies.clone();
          for (int step = 0; step < 4; step++) {
            gpu.range(N).forEach(i -> bodies[i] = bodies[i].moved());
          }
          return all(bodies, first);
        });
  }

  static class Cell {
    Phase phase = Phase.SOLID;
    Vec force = Vec.ZERO;
    int heat;
    String label = "fresh";
    Cell[] neighbours;
  }

  @Test
  void enumsAreSwitchedOnAndAssigned() {
    agree(
        gpu -> {
          Cell[] cells = fill(new Cell[N], i -> new Cell());
          for (int step = 0; step < 3; step++) {
            gpu.range(N)
                .forEach(
                    i -> {
                      Cell cell = cells[i];
                      switch (cell.phase) {
                        case SOLID -> cell.phase = i % 2 == 0 ? Phase.LIQUID : Phase.SOLID;
                        case LIQUID -> cell.phase = Phase.GAS;
                        default -> cell.force = cell.force.plus(new Vec(i, 1));
                      }
                      cell.heat += cell.phase.weight;
                    });
          }
          return cells;
        });
  }

  @Test
  void aNewObjectHasItsInitialisers() {
    agree(
        gpu -> {
          Cell[] cells = new Cell[N];
          gpu.range(N)
              .forEach(
                  i -> {
                    cells[i] = new Cell();
                    cells[i].heat = i;
                    if (i % 3 == 0) {
                      cells[i].label = i % 2 == 0 ? "" : "odd \u00e9";
                    }
                  });
          return cells;
        });
  }

  @Test
  void aGraphIsSearchedWithAStack() {
    agree(
        gpu -> {
          Cell[] cells = fill(new Cell[N], i -> new Cell());
          for (int i = 0; i < N; i++) {
            cells[i].heat = i;
            cells[i].neighbours = new Cell[] {cells[i * 2 % N], cells[(i * 3 + 1) % N], null};
          }
          int[] reached = new int[N];
          gpu.range(N)
              .forEach(
                  i -> {
                    boolean[] seen = new boolean[cells.length];
                    Cell[] stack = new Cell[128];
                    int top = 0;
                    stack[top++] = cells[i];
                    while (top > 0) {
                      Cell cell = stack[--top];
                      for (Cell next : cell.neighbours) {
                        if (next != null && next.heat >= i && !seen[next.heat]) {
                          seen[next.heat] = true;
                          reached[i] += next.heat;
                          stack[top++] = next;
                        }
                      }
                    }
                  });
          return all(reached, cells);
        });
  }

  @Test
  void listsAreReadAndSet() {
    agree(
        gpu -> {
          List<Cell> cells = new ArrayList<>(List.of(fill(new Cell[N], i -> new Cell())));
          List<Vec> forces = List.of(new Vec(1, 2), new Vec(3, 4), new Vec(5, 6));
          List<Vec> sums = Arrays.asList(new Vec[N]);
          gpu.range(cells.size())
              .forEach(
                  i -> {
                    Vec sum = Vec.ZERO;
                    for (Vec force : forces) {
                      sum = sum.plus(force);
                    }
                    cells.get(i).heat = i + (int) sum.y();
                    sums.set(i, sum);
                  });
          return all(cells.toArray(), sums.toArray());
        });
  }

  sealed interface Shape permits Circle, Square, Pair {}

  record Circle(double radius) implements Shape {}

  record Square(int side) implements Shape {}

  record Pair<A, B>(A first, B second) implements Shape {}

  @Test
  void patternsGenericsAndRecordMethods() {
    agree(
        gpu -> {
          Shape[] shapes =
              fill(
                  new Shape[N],
                  i ->
                      i % 3 == 0
                          ? new Circle(i)
                          : i % 3 == 1 ? new Square(i % 4) : new Pair<>(i, new Vec(i, i)));
          int[] out = new int[N];
          gpu.range(N)
              .forEach(
                  i -> {
                    Shape shape = shapes[i];
                    if (shape instanceof Circle circle) {
                      shapes[i] = new Square((int) circle.radius());
                      out[i] = circle.hashCode();
                    } else if (shape instanceof Pair<?, ?> pair
                        && pair.first() instanceof Integer number) {
                      shapes[i] = new Pair<>(pair.second(), number + 1000L);
                    } else {
                      out[i] = new Square(1).equals(shape) ? 1 : 2;
                    }
                  });
          return all(shapes, out);
        });
  }

  @Test
  void objectsAreSortedInPlace() {
    agree(
        gpu -> {
          Vec[][] rows =
              fill(new Vec[N][], i -> fill(new Vec[i % 9], j -> new Vec(j * 7 % 5, i + j)));
          Vec[] last = rows[N - 2].clone();
          gpu.range(N)
              .forEach(
                  i -> {
                    Vec[] row = rows[i];
                    for (int j = 1; j < row.length; j++) {
                      for (int k = j; k > 0 && row[k - 1].x() > row[k].x(); k--) {
                        Vec moved = row[k];
                        row[k] = row[k - 1];
                        row[k - 1] = moved;
                      }
                    }
                  });
          return all(rows, last);
        });
  }

  @Test
  void anArrayOfLambdas() {
    agree(
        gpu -> {
          int offset = Integer.parseInt("5");
          IntUnaryOperator[] steps = {x -> x + offset, Math::abs, x -> x * x, x -> x - offset};
          return all((Object) gpu.range(N).map(i -> steps[i % 4].applyAsInt(-i)).toArray());
        });
  }

  static final class Matrix {
    final double[][] rows;

    Matrix(int height, int width) {
      rows = fill(new double[height][], i -> new double[width]);
      Arrays.setAll(rows[0], j -> j);
    }

    double trace() {
      double sum = 0;
      for (int i = 0; i < Math.min(rows.length, rows[0].length); i++) {
        sum += rows[i][i] + rows[0][i];
      }
      return sum;
    }
  }

  @Test
  void nestedArraysInObjectsAndTheirRowsAreCopied() {
    agree(
        gpu -> {
          Matrix[] matrices = fill(new Matrix[N], i -> new Matrix(2 + i % 3, 1 + i % 5));
          gpu.range(N)
              .forEach(
                  i -> {
                    double[][] rows = matrices[i].rows;
                    System.arraycopy(rows[0], 0, rows[1], 0, rows[0].length);
                    Arrays.fill(rows[0], i);
                  });
          return all(matrices, gpu.range(N).mapToDouble(i -> matrices[i].trace()).sum());
        });
  }

  @Test
  void aReductionChoosesAmongTheHostsObjects() {
    agree(
        gpu -> {
          Vec[] points = fill(new Vec[1000], i -> new Vec(i * 37 % 1001, i));
          return all(
              gpu.range(points.length).mapToObj(i -> points[i]).reduce(Vec.ZERO, Vec::plus),
              gpu.range(points.length)
                  .mapToObj(i -> points[i])
                  .reduce(Vec.ZERO, (a, b) -> b.x() > a.x() ? b : a));
        });
  }

  static final class Holder {
    Shape shape;
    Holder next;
  }

  @Test
  void aNewObjectIsTheOneThatItsArrayHolds() {
    agree(
        gpu -> {
          Holder[] holders = new Holder[N];
          Shape[] spare = fill(new Shape[N], Circle::new);
          int[] out = new int[N];
          gpu.range(N)
              .forEach(
                  i -> {
                    Holder made = new Holder();
                    made.shape = new Square(i);
                    holders[i] = made;
                    if (i % 2 == 0) {
                      holders[i].shape = spare[i];
                      holders[i].next = made;
                    }
                    out[i] = made.shape.hashCode() + (made.next == null ? 0 : 1000);
                  });
          Square[] squares = new Square[N];
          boolean[] same = new boolean[N];
          gpu.range(N)
              .forEach(
                  i -> {
                    Square made = new Square(i);
                    squares[i] = made;
                    same[i] = squares[i] == made;
                  });
          return all(holders, out, same);
        });
  }

  @Test
  void aCovariantArrayChecksWhatIsStored() {
    agree(
        gpu -> {
          Object[] squares = new Square[N];
          int[] refused = new int[N];
          gpu.range(N)
              .forEach(
                  i -> {
                    try {
                      squares[i] = i % 2 == 0 ? new Square(i) : new Circle(i);
                    } catch (ArrayStoreException e) {
                      refused[i] = 1;
                    }
                  });
          return all(squares, refused);
        });
  }

  @Test
  void aLongChain() {
    agree(
        gpu -> {
          var values = gpu.range(1000).map(i -> i);
          for (int stage = 1; stage <= 24; stage++) {
            int k = stage;
            values = k % 4 == 0 ? values.filter(x -> x % (k + 3) != 0) : values.map(x -> x * 3 + k);
          }
          return all(values.sum(), values.toArray());
        });
  }
}
