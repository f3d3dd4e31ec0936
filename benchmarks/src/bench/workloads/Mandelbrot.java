package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** A loop whose length differs from one work-item to the next. */
public final class Mandelbrot extends Workload {
  final int n;
  final int[] counts;
  int limit = 256;

  public Mandelbrot(Scale scale) {
    n = scale.pick(256, 1024, 4096);
    counts = new int[n * n];
  }

  @Override
  public void run() {
    iterate(getGlobalId(1), getGlobalId(0));
  }

  @Override
  public void runInJava() {
    inParallel(n * n, i -> iterate(i / n, i % n));
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("mandelbrot", TILES, n, limit, counts);
  }

  @Override
  public String size() {
    return n + "²";
  }

  @Override
  public Range range() {
    return Range.create2D(n, n);
  }

  @Override
  public void reset() {
    Arrays.fill(counts, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(counts);
  }

  /** At the edge of the set, a fused multiply-add changes the count. */
  @Override
  public double outliers() {
    return 0.01;
  }

  void iterate(int row, int column) {
    float cx = 3f * column / n - 2f;
    float cy = 3f * row / n - 1.5f;
    float x = 0;
    float y = 0;
    int count = 0;
    while (count < limit && x * x + y * y < 4f) {
      float next = x * x - y * y + cx;
      y = 2f * x * y + cy;
      x = next;
      count++;
    }
    counts[row * n + column] = count;
  }
}
