package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** Bound by memory bandwidth. */
public final class Saxpy extends Workload {
  final float[] x;
  final float[] y;
  float a = 0.5f;

  public Saxpy(Scale scale) {
    x = noise(1 << scale.pick(20, 24, 26), 1, 0, 1);
    y = new float[x.length];
  }

  @Override
  public void run() {
    int i = getGlobalId();
    y[i] = a * x[i] + y[i];
  }

  @Override
  public void runInJava() {
    inSpans(
        x.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            y[i] = a * x[i] + y[i];
          }
        });
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("saxpy", LINES, a, x, y);
  }

  @Override
  public String size() {
    return "2^" + Integer.numberOfTrailingZeros(x.length);
  }

  @Override
  public Range range() {
    return Range.create(x.length);
  }

  @Override
  public void reset() {
    Arrays.fill(y, 1);
  }

  @Override
  public List<Object> results() {
    return List.of(y);
  }
}
