package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** The pull of every body on every other. */
public final class NBody extends Workload {
  final int n;
  final float[] x;
  final float[] y;
  final float[] z;
  final float[] mass;
  final float[] ax;
  final float[] ay;
  final float[] az;

  public NBody(Scale scale) {
    n = scale.pick(2048, 8192, 65536);
    x = noise(n, 1, -1, 1);
    y = noise(n, 2, -1, 1);
    z = noise(n, 3, -1, 1);
    mass = noise(n, 4, 0, 2f / n);
    ax = new float[n];
    ay = new float[n];
    az = new float[n];
  }

  @Override
  public void run() {
    accelerate(getGlobalId());
  }

  @Override
  public void runInJava() {
    inParallel(n, this::accelerate);
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("nbody", LINES, n, x, y, z, mass, ax, ay, az);
  }

  @Override
  public String size() {
    return String.valueOf(n);
  }

  @Override
  public Range range() {
    return Range.create(n);
  }

  @Override
  public void reset() {
    Arrays.fill(ax, 0);
    Arrays.fill(ay, 0);
    Arrays.fill(az, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(ax, ay, az);
  }

  @Override
  public double tolerance() {
    return 1e-3;
  }

  void accelerate(int i) {
    float ownX = x[i];
    float ownY = y[i];
    float ownZ = z[i];
    float sumX = 0;
    float sumY = 0;
    float sumZ = 0;
    for (int j = 0; j < n; j++) {
      float dx = x[j] - ownX;
      float dy = y[j] - ownY;
      float dz = z[j] - ownZ;
      float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
      float pull = mass[j] * inverse * inverse * inverse;
      sumX += dx * pull;
      sumY += dy * pull;
      sumZ += dz * pull;
    }
    ax[i] = sumX;
    ay[i] = sumY;
    az[i] = sumZ;
  }
}
