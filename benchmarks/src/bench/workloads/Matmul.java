package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** The product of two square matrices, by the plain triple loop. */
public final class Matmul extends Workload {
  final int n;
  final float[] a;
  final float[] b;
  final float[] c;

  public Matmul(Scale scale) {
    n = scale.pick(256, 512, 2048);
    a = noise(n * n, 1, -1, 1);
    b = noise(n * n, 2, -1, 1);
    c = new float[n * n];
  }

  @Override
  public void run() {
    multiply(getGlobalId(1), getGlobalId(0));
  }

  @Override
  public void runInJava() {
    multiplyInJava(n, a, b, c);
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("matmul", TILES, n, a, b, c);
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
    Arrays.fill(c, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(c);
  }

  @Override
  public double tolerance() {
    return 1e-3;
  }

  static void multiplyInJava(int n, float[] a, float[] b, float[] c) {
    // A CPU's way to the same end: the loops in the order that suits its cache.
    inParallel(
        n,
        row -> {
          float[] sums = new float[n];
          for (int k = 0; k < n; k++) {
            float factor = a[row * n + k];
            for (int column = 0; column < n; column++) {
              sums[column] += factor * b[k * n + column];
            }
          }
          System.arraycopy(sums, 0, c, row * n, n);
        });
  }

  void multiply(int row, int column) {
    float sum = 0;
    for (int k = 0; k < n; k++) {
      sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
  }
}
