package bench;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A kernel with its data. It uses Aparapi's API alone, and the same class files run on both
 * libraries.
 */
public abstract class Workload extends Kernel {
  private static final int SPAN = 4096;

  /** Group sizes to try for a hand-written kernel in one dimension. */
  protected static final int[][] LINES = {
    {32, 1}, {64, 1}, {128, 1}, {256, 1}, {512, 1}, {1024, 1}, {4096, 1}
  };

  /** The same in two dimensions. */
  protected static final int[][] TILES = {
    {8, 8}, {16, 16}, {32, 4}, {32, 8}, {32, 32}, {64, 4}, {128, 1}, {256, 1}, {256, 16}
  };

  /**
   * The same algorithm in OpenCL C, over the same range.
   *
   * @param name of the kernel, and of its file in {@code kernels}
   * @param arguments float and int arrays of the workload, and boxed floats and ints
   */
  public record HandWritten(String name, int[][] groups, Object... arguments) {}

  /** A loop over some of the indices. */
  protected interface Span {
    void run(int from, int to);
  }

  /** The problem's size, for the report. */
  public abstract String size();

  public abstract Range range();

  /** Puts what the kernel writes back as it was at first. */
  public abstract void reset();

  /** Does the job with parallel streams. */
  public abstract void runInJava();

  /** The float and int arrays to compare with those that {@link #runInJava} leaves. */
  public abstract List<Object> results();

  /** Null if there is none. */
  public abstract HandWritten handWritten();

  /** The error allowed in a result, relative to its magnitude or to 1, whichever is greater. */
  public double tolerance() {
    return 1e-5;
  }

  /** The share of results that may be further off. */
  public double outliers() {
    return 0;
  }

  /** A copy of Java's results. */
  final List<Object> expect() {
    reset();
    runInJava();
    return results().stream().map(Workload::copy).toList();
  }

  /** Runs the job once from the first state, and throws unless its results are those expected. */
  final void verify(String who, List<Object> expected, Runnable job) {
    reset();
    job.run();
    List<Object> actual = results();
    for (int r = 0; r < expected.size(); r++) {
      Object want = expected.get(r);
      Object got = actual.get(r);
      int length = Array.getLength(want);
      long wrong =
          IntStream.range(0, length)
              .parallel()
              .filter(i -> !isClose(at(want, i), at(got, i)))
              .count();
      if (wrong > outliers() * length) {
        throw new IllegalStateException(who + " got " + wrong + " of " + length + " results wrong");
      }
    }
  }

  /** Repeatable noise between the bounds. */
  protected static float[] noise(int length, int seed, float low, float high) {
    float[] values = new float[length];
    inParallel(length, i -> values[i] = low + (high - low) * hash(i, seed) * 0x1p-24f);
    return values;
  }

  /** 24 repeatable random bits. */
  protected static int hash(int index, int seed) {
    long mixed = (index + ((long) seed << 32)) * 0x9E3779B97F4A7C15L;
    return (int) ((mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L >>> 40);
  }

  protected static void inParallel(int count, IntConsumer body) {
    IntStream.range(0, count).parallel().forEach(body);
  }

  /**
   * For short bodies. The streams' own loop is shared by every lambda in a JVM, so after a few
   * workloads the JIT compiler no longer inlines into it, as it would in a program of one workload.
   */
  protected static void inSpans(int count, Span body) {
    inParallel((count + SPAN - 1) / SPAN, n -> body.run(n * SPAN, Math.min(count, (n + 1) * SPAN)));
  }

  private boolean isClose(double want, double got) {
    return Math.abs(want - got) <= tolerance() * Math.max(1, Math.abs(want));
  }

  private static double at(Object array, int index) {
    return array instanceof float[] floats ? (double) floats[index] : ((int[]) array)[index];
  }

  private static Object copy(Object array) {
    return array instanceof float[] floats ? floats.clone() : ((int[]) array).clone();
  }
}
