package bench;

import com.aparapi.Kernel;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** How fast a large heap array moves, through kernels that do next to nothing else. */
final class Transfers {
  private static final int PIECES = 64;

  /** Its time is that of moving {@link #data} one way. */
  private abstract static class Mover extends Kernel {
    int[] data;
    int key;

    abstract boolean isRight();

    /** A new array cannot be page-locked in time, and so goes through the staging ring. */
    long time(boolean newArray) {
      if (newArray) {
        data = data.clone();
      }
      key = (key + 1_000_003) % data.length;
      long start = System.nanoTime();
      execute(data.length);
      long nanos = System.nanoTime() - start;
      if (!isRight()) {
        throw new IllegalStateException(getClass().getSimpleName() + " gave a wrong result");
      }
      return nanos;
    }
  }

  private static final class Up extends Mover {
    final int[] found = new int[1];

    @Override
    public void run() {
      if (data[getGlobalId()] == key) {
        found[0] = getGlobalId();
      }
    }

    @Override
    boolean isRight() {
      return found[0] == key;
    }
  }

  private static final class Down extends Mover {
    @Override
    public void run() {
      data[getGlobalId()] = getGlobalId() ^ key;
    }

    @Override
    boolean isRight() {
      return IntStream.range(0, data.length / 1021)
          .allMatch(i -> data[1021 * i] == (1021 * i ^ key));
    }
  }

  private Transfers() {}

  static void run(Session session) throws IOException, InterruptedException {
    if (session.scale() == Scale.CPU) {
      return; // A CPU device works in the arrays themselves.
    }
    int length = 1 << session.scale().pick(22, 0, 26);
    measure(session, "up", new Up(), length);
    measure(session, "down", new Down(), length);
  }

  private static void measure(Session session, String way, Mover mover, int length)
      throws IOException, InterruptedException {
    long bytes = (long) length * Integer.BYTES;
    Map<String, Sample> times = new LinkedHashMap<>();
    times.put(
        "the driver, " + way + ", with page-locked memory",
        Child.ofDriver(session, way, String.valueOf(bytes)));
    int[] source = IntStream.range(0, length).toArray();
    int[] target = new int[length];
    mover.data = source;
    times.putAll(
        new Race(Scale.CPU)
            .addSelfTimed("execute(), the same array each time", () -> mover.time(false))
            .add("a parallel copy on the host", () -> copyInParallel(source, target))
            .run());
    // Apart, because its garbage makes the collector run, which drops the locks of the first.
    times.putAll(
        new Race(Scale.CPU).addSelfTimed("execute(), a new array", () -> mover.time(true)).run());
    mover.dispose();
    session.report().add("Moving " + (bytes >> 20) + " MiB", times);
  }

  private static void copyInParallel(int[] source, int[] target) {
    int size = source.length / PIECES;
    Workload.inParallel(PIECES, n -> System.arraycopy(source, n * size, target, n * size, size));
  }
}
