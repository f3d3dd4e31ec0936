import java.util.function.IntUnaryOperator;

/** Makes javac load the classes that a typical test needs, so that they can be archived. */
class WarmUp implements Runnable {
  record Pair(int first, float second) {}

  enum Mode {
    ON,
    OFF
  }

  @Deprecated float[] values = {1};
  Mode mode = Mode.ON;

  @Override
  public void run() {
    IntUnaryOperator twice = i -> i * 2;
    for (float value : values) {
      Object pair = new Pair(twice.applyAsInt(1), (float) Math.sqrt(value));
      try {
        switch (mode) {
          case ON -> values[0] += pair instanceof Pair p ? p.second() : 0;
          default -> throw new IllegalStateException("mode " + mode);
        }
      } finally {
        values[0]++;
      }
    }
  }
}
