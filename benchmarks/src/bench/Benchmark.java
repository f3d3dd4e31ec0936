package bench;

/** Something to measure that is not a {@link Workload}. List it in {@link Main}. */
@FunctionalInterface
public interface Benchmark {
  /** Checks its results, throwing if one is wrong, and adds its times to the session's report. */
  void run(Session session) throws Exception;
}
