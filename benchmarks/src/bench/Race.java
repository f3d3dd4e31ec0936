package bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Times several ways to do one job. They take turns, so that noise falls on all of them alike. */
public final class Race {
  private static final int ROUNDS = 5;

  /** One that is slower than its whole allowance sits out the rounds after this many. */
  private static final int LEAST_RUNS = 3;

  /** A shorter job is mostly Java code that runs once, and that the JIT compiler comes to late. */
  private static final long SHORT_JOB_NANOS = 200_000;

  private final long allowance;
  private final long jitNanos;
  private final Map<String, LongSupplier> entrants = new LinkedHashMap<>();

  public Race(Scale scale) {
    allowance = scale.pick(150, 750, 200) * 1_000_000L;
    jitNanos = scale.pick(0, 2, 2) * 1_000_000_000L;
  }

  /** Enters a job that is timed by the host's clock. */
  public Race add(String name, Runnable job) {
    return addSelfTimed(
        name,
        () -> {
          long start = System.nanoTime();
          job.run();
          return System.nanoTime() - start;
        });
  }

  /** Enters a job that returns its own time in nanoseconds. */
  public Race addSelfTimed(String name, LongSupplier job) {
    entrants.put(name, job);
    return this;
  }

  /** Warms each up, then times them. */
  public Map<String, Sample> run() {
    Map<String, List<Long>> times = new LinkedHashMap<>();
    entrants.forEach(
        (name, job) -> {
          warmUp(job);
          times.put(name, new ArrayList<>());
        });
    for (int round = 0; round < ROUNDS; round++) {
      times.forEach(
          (name, nanos) -> {
            if (nanos.size() < LEAST_RUNS || nanos.get(0) < allowance) {
              repeat(entrants.get(name), allowance / ROUNDS, nanos);
            }
          });
    }
    Map<String, Sample> samples = new LinkedHashMap<>();
    times.forEach((name, nanos) -> samples.put(name, Sample.ofNanos(nanos)));
    return samples;
  }

  private void warmUp(LongSupplier job) {
    List<Long> times = new ArrayList<>();
    repeat(job, allowance / 2, times);
    if (times.size() > allowance / 2 / SHORT_JOB_NANOS) {
      repeat(job, jitNanos, times);
    }
  }

  private static void repeat(LongSupplier job, long nanos, List<Long> times) {
    long end = System.nanoTime() + nanos;
    do {
      times.add(job.getAsLong());
    } while (System.nanoTime() < end);
  }
}
