package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** The mean of each cell and its four neighbours. */
public final class Stencil extends Workload {
  final int n;
  final float[] in;
  final float[] out;

  public Stencil(Scale scale) {
    n = scale.pick(1024, 4096, 8192);
    in = noise(n * n, 1, 0, 1);
    out = new float[n * n];
  }

  @Override
  public void run() {
    smooth(getGlobalId(1), getGlobalId(0));
  }

  @Override
  public void runInJava() {
    inParallel(
        n,
        row -> {
          for (int column = 0; column < n; column++) {
            smooth(row, column);
          }
        });
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("stencil", TILES, n, in, out);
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
    Arrays.fill(out, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(out);
  }

  void smooth(int row, int column) {
    int i = row * n + column;
    if (row > 0 && row < n - 1 && column > 0 && column < n - 1) {
      out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
    } else {
      out[i] = in[i];
    }
  }
}
