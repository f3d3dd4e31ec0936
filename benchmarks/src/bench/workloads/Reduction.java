package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** The sum of each group's values, by a tree in local memory. */
public final class Reduction extends Workload {
  static final int GROUP = 256;

  final float[] values;
  final float[] sums;
  @Local final float[] partial = new float[GROUP];

  public Reduction(Scale scale) {
    values = noise(1 << scale.pick(19, 22, 26), 1, 0, 1);
    // There is room for the smallest groups that the hand-written kernel tries.
    sums = new float[values.length / 64];
  }

  @Override
  public void run() {
    int me = getLocalId();
    partial[me] = values[getGlobalId()];
    for (int reach = getLocalSize() / 2; reach > 0; reach >>= 1) {
      localBarrier();
      if (me < reach) {
        partial[me] += partial[me + reach];
      }
    }
    if (me == 0) {
      sums[getGroupId()] = partial[0];
    }
  }

  @Override
  public void runInJava() {
    inParallel(
        values.length / GROUP,
        group -> {
          float sum = 0;
          for (int i = 0; i < GROUP; i++) {
            sum += values[group * GROUP + i];
          }
          sums[group] = sum;
        });
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten(
        "reduction", new int[][] {{64, 1}, {128, 1}, {256, 1}, {512, 1}, {1024, 1}}, values, sums);
  }

  @Override
  public String size() {
    return "2^" + Integer.numberOfTrailingZeros(values.length);
  }

  @Override
  public Range range() {
    return Range.create(values.length, GROUP);
  }

  @Override
  public void reset() {
    Arrays.fill(sums, 0);
  }

  @Override
  public List<Object> results() {
    double total = 0;
    for (float sum : sums) {
      total += sum;
    }
    return List.of(new float[] {(float) total});
  }

  @Override
  public double tolerance() {
    return 3e-7;
  }
}
