// Checks the maximum of each row of a 1000 x 90 matrix, one group of 64 work-items to a row.
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Random;

public class ReportedRowMaximum extends Kernel {
  static final int ROWS = 1000, COLUMNS = 90, GROUP = Integer.highestOneBit(COLUMNS);
  final float[] matrix = new float[ROWS * COLUMNS], maxima = new float[ROWS];
  @Local final float[] best = new float[GROUP];

  @Override
  public void run() {
    int me = getLocalId(), row = getGroupId();
    float mine = matrix[row * COLUMNS + me];
    for (int c = me + getLocalSize(); c < COLUMNS; c += getLocalSize())
      mine = max(mine, matrix[row * COLUMNS + c]);
    best[me] = mine;
    for (int reach = getLocalSize() / 2; reach > 0; reach /= 2) {
      localBarrier();
      if (me < reach) best[me] = max(best[me], best[me + reach]);
    }
    if (me == 0) maxima[row] = best[0];
  }

  public static void main(String[] args) {
    ReportedRowMaximum k = new ReportedRowMaximum();
    Random random = new Random(1);
    for (int i = 0; i < k.matrix.length; i++) k.matrix[i] = random.nextFloat() - 2;
    k.execute(Range.create(ROWS * GROUP, GROUP));
    Check.onDevice(k);
    for (int row = 0; row < ROWS; row++) {
      float want = Float.NEGATIVE_INFINITY;
      for (int c = 0; c < COLUMNS; c++) want = Math.max(want, k.matrix[row * COLUMNS + c]);
      Check.same("row " + row, want, k.maxima[row]);
    }
    Check.ok();
  }
}
