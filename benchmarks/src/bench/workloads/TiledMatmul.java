package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** The product of two square matrices, through tiles in local memory. */
public final class TiledMatmul extends Workload {
  static final int TILE = 16;

  final int n;
  final float[] a;
  final float[] b;
  final float[] c;
  @Local final float[] tileA = new float[TILE * TILE];
  @Local final float[] tileB = new float[TILE * TILE];

  public TiledMatmul(Scale scale) {
    n = scale.pick(256, 512, 2048);
    a = noise(n * n, 1, -1, 1);
    b = noise(n * n, 2, -1, 1);
    c = new float[n * n];
  }

  @Override
  public void run() {
    int x = getLocalId(0);
    int y = getLocalId(1);
    int column = getGlobalId(0);
    int row = getGlobalId(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
      tileA[y * TILE + x] = a[row * n + start + x];
      tileB[y * TILE + x] = b[(start + y) * n + column];
      localBarrier();
      for (int k = 0; k < TILE; k++) {
        sum += tileA[y * TILE + k] * tileB[k * TILE + x];
      }
      localBarrier();
    }
    c[row * n + column] = sum;
  }

  @Override
  public void runInJava() {
    Matmul.multiplyInJava(n, a, b, c);
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("tiled_matmul", new int[][] {{TILE, TILE}}, n, a, b, c);
  }

  @Override
  public String size() {
    return n + "²";
  }

  @Override
  public Range range() {
    return Range.create2D(n, n, TILE, TILE);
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
}
