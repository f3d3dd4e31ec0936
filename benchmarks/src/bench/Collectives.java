package bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.FloatArray;
import org.jvm2spirv.IntArray;

/**
 * The lambda API on resident arrays, beside a copy on the device, CUB and the JDK. Every time is
 * the host's, for the whole call, with exact math.
 */
final class Collectives {
  private static final int BINS = 256;

  private final Session session;
  private final Accelerator gpu;
  private final int length;
  private final int[] values;

  /** Null where there is no CUDA. */
  private final Path cub;

  private Collectives(Session session, Accelerator gpu) throws IOException, InterruptedException {
    this.session = session;
    this.gpu = gpu;
    length = 1 << session.scale().pick(20, 24, 28);
    values = IntStream.range(0, length).parallel().map(Collectives::scramble).toArray();
    cub = Cuda.isAvailable(session) ? Cuda.build(session, "cub") : null;
  }

  static void run(Session session) throws IOException, InterruptedException {
    try (Accelerator gpu = Accelerator.best()) {
      Collectives collectives = new Collectives(session, gpu);
      collectives.bandwidth();
      IntArray resident = gpu.copyOf(collectives.values);
      collectives.sum(resident);
      collectives.scan(resident);
      collectives.histogram(resident);
      collectives.sort(resident);
    }
  }

  /** As in {@code native/cub.cu}. */
  private static int scramble(int index) {
    int bits = index * 0x9e3779b1;
    bits = (bits ^ bits >>> 15) * 0x85ebca6b;
    return bits ^ bits >>> 13;
  }

  private void bandwidth() {
    try (FloatArray x = gpu.range(length).mapToFloat(i -> i & 1).toResident();
        FloatArray y = gpu.floats(length)) {
      Runnable saxpy = () -> gpu.range(length).forEach(i -> y.set(i, 2 * x.get(i) + y.get(i)));
      saxpy.run();
      check("saxpy and sum", y.values().sum() == length);
      Map<String, Sample> times =
          new Race(session.scale())
              .add("a copy on the device", () -> y.copyFrom(x))
              .add("saxpy", saxpy)
              .add("sum", () -> x.values().sum())
              .run();
      session.report().add(title("Resident floats"), times);
      double copy = rate(2, times.get("a copy on the device"));
      session
          .report()
          .note(
              String.format(
                  "The copy reads and writes %.0f GB/s. saxpy reaches %.0f %% of that, and sum %.0f"
                      + " %%.",
                  copy,
                  100 * rate(3, times.get("saxpy")) / copy,
                  100 * rate(1, times.get("sum")) / copy));
    }
  }

  private void sum(IntArray resident) throws IOException, InterruptedException {
    check("sum", resident.values().sum() == Arrays.stream(values).parallel().sum());
    compare(
        "sum",
        new Race(session.scale())
            .add("parallel streams", () -> Arrays.stream(values).parallel().sum())
            .add("jvm2spirv", () -> resident.values().sum()));
  }

  private void scan(IntArray resident) throws IOException, InterruptedException {
    int[] prefixes = values.clone();
    try (IntArray target = gpu.ints(length)) {
      Runnable ours = () -> resident.values().scanInto(target, 0, Integer::sum);
      Runnable theirs = () -> Arrays.parallelPrefix(prefixes, Integer::sum);
      ours.run();
      theirs.run();
      check("scan", holds(target, prefixes));
      compare(
          "scan",
          new Race(session.scale())
              .add("Arrays.parallelPrefix", theirs)
              .add("jvm2spirv, in place", () -> target.values().scanInto(target, 0, Integer::sum))
              .add("jvm2spirv, into another array", ours));
    }
  }

  private void histogram(IntArray resident) throws IOException, InterruptedException {
    check("histogram", Arrays.equals(histogramInJava(), histogramOf(resident)));
    compare(
        "histogram",
        new Race(session.scale())
            .add("parallel streams", this::histogramInJava)
            .add("jvm2spirv", () -> histogramOf(resident)));
  }

  private static long[] histogramOf(IntArray resident) {
    return resident.values().map(value -> value & (BINS - 1)).histogram(BINS);
  }

  private long[] histogramInJava() {
    return Arrays.stream(values)
        .parallel()
        .collect(
            () -> new long[BINS],
            (counts, value) -> counts[value & (BINS - 1)]++,
            (counts, more) -> Arrays.setAll(counts, bin -> counts[bin] + more[bin]));
  }

  private void sort(IntArray resident) throws IOException, InterruptedException {
    int[] sorted = values.clone();
    long start = System.nanoTime();
    Arrays.parallelSort(sorted);
    Sample once = new Sample((System.nanoTime() - start) / 1e6, 0);
    try (IntArray keys = gpu.ints(length)) {
      Race race =
          new Race(session.scale())
              .addSelfTimed(
                  "jvm2spirv",
                  () -> {
                    keys.copyFrom(resident);
                    long begun = System.nanoTime();
                    keys.sort();
                    return System.nanoTime() - begun;
                  });
      Map<String, Sample> times = startWithCub("sort");
      times.put("Arrays.parallelSort, run once", once);
      times.putAll(race.run());
      check("sort", holds(keys, sorted));
      session.report().add(title("sort of resident ints"), times);
    }
  }

  private void compare(String operation, Race race) throws IOException, InterruptedException {
    Map<String, Sample> times = startWithCub(operation);
    times.putAll(race.run());
    session.report().add(title(operation + " of resident ints"), times);
  }

  private Map<String, Sample> startWithCub(String operation)
      throws IOException, InterruptedException {
    Map<String, Sample> times = new LinkedHashMap<>();
    if (cub != null) {
      ProcessBuilder program = new ProcessBuilder(cub.toString(), operation, "" + length);
      times.put("CUB", Child.sample(session, program));
    }
    return times;
  }

  private String title(String what) {
    return what + ", 2^" + Integer.numberOfTrailingZeros(length) + " elements";
  }

  /** In GB/s, for a job that touches each element that many times. */
  private double rate(int touches, Sample time) {
    return 4.0 * touches * length / time.millis() / 1e6;
  }

  private static boolean holds(IntArray resident, int[] expected) {
    return Arrays.equals(resident.toArray(), expected);
  }

  private static void check(String what, boolean right) {
    if (!right) {
      throw new IllegalStateException(what + " gave a wrong result");
    }
  }
}
