package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** So little work that the launch is all of the cost. */
public final class Add extends Workload {
  final float[] a;
  final float[] b;
  final float[] c;

  public Add(Scale scale) {
    a = noise(64, 1, 0, 1);
    b = noise(64, 2, 0, 1);
    c = new float[64];
  }

  @Override
  public void run() {
    int i = getGlobalId();
    c[i] = a[i] + b[i];
  }

  @Override
  public void runInJava() {
    inParallel(c.length, i -> c[i] = a[i] + b[i]);
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("add", LINES, a, b, c);
  }

  @Override
  public String size() {
    return "64";
  }

  @Override
  public Range range() {
    return Range.create(c.length);
  }

  @Override
  public void reset() {
    Arrays.fill(c, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(c);
  }
}
