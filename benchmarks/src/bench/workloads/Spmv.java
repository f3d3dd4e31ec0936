package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** A sparse matrix in compressed rows times a vector. No launch can prove its indices. */
public final class Spmv extends Workload {
  final int[] starts;
  final int[] columns;
  final float[] values;
  final float[] x;
  final float[] y;

  public Spmv(Scale scale) {
    int rows = 1 << scale.pick(15, 18, 21);
    starts = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      starts[row + 1] = starts[row] + 8 + hash(row, 1) % 17;
    }
    columns = new int[starts[rows]];
    inParallel(columns.length, i -> columns[i] = (i / 16 + hash(i, 2) % 4096) % rows);
    values = noise(columns.length, 3, -1, 1);
    x = noise(rows, 4, -1, 1);
    y = new float[rows];
  }

  @Override
  public void run() {
    multiply(getGlobalId());
  }

  @Override
  public void runInJava() {
    inSpans(
        y.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            multiply(i);
          }
        });
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("spmv", LINES, starts, columns, values, x, y);
  }

  @Override
  public String size() {
    return "2^" + Integer.numberOfTrailingZeros(y.length) + " rows of 16";
  }

  @Override
  public Range range() {
    return Range.create(y.length);
  }

  @Override
  public void reset() {
    Arrays.fill(y, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(y);
  }

  void multiply(int row) {
    float sum = 0;
    int end = starts[row + 1];
    for (int i = starts[row]; i < end; i++) {
      sum += values[i] * x[columns[i]];
    }
    y[row] = sum;
  }
}
