package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** Counts by atomic additions to global memory. */
public final class Histogram extends Workload {
  final int[] values;
  final int[] bins = new int[256];

  public Histogram(Scale scale) {
    values = new int[1 << scale.pick(19, 22, 26)];
    inParallel(values.length, i -> values[i] = hash(i, 1) % bins.length);
  }

  @Override
  public void run() {
    atomicAdd(bins, values[getGlobalId()], 1);
  }

  @Override
  public void runInJava() {
    int[] counts =
        Arrays.stream(values)
            .parallel()
            .collect(() -> new int[bins.length], (own, value) -> own[value]++, Histogram::merge);
    merge(bins, counts);
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("histogram", LINES, values, bins);
  }

  @Override
  public String size() {
    return "2^" + Integer.numberOfTrailingZeros(values.length);
  }

  @Override
  public Range range() {
    return Range.create(values.length);
  }

  @Override
  public void reset() {
    Arrays.fill(bins, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(bins);
  }

  @Override
  public double tolerance() {
    return 0;
  }

  private static void merge(int[] into, int[] from) {
    Arrays.setAll(into, i -> into[i] + from[i]);
  }
}
