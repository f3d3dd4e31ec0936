// Checks three group-local arrays of different element sizes, one of them 2D, with barriers inside
// a loop,
// next to a constant table.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class LocalArraysBarrierLoop extends Kernel {
  static final int GROUP = 8, SIZE = 32;
  @Constant final int[] weights = {3, -1, 4, -1, 5, -9, 2, 6};
  @Local final byte[] peaks = new byte[GROUP];
  @Local final long[] sums = new long[GROUP];
  @Local final int[][] tile = new int[2][GROUP / 2];
  final long[] out = new long[SIZE];

  @Override
  public void run() {
    int me = getLocalId(), id = getGlobalId();
    sums[me] = (long) weights[me] * id << 32;
    peaks[me] = (byte) (id * 37);
    tile[me % 2][me / 2] = id;
    for (int reach = GROUP / 2; reach > 0; reach /= 2) {
      localBarrier();
      if (me < reach) {
        sums[me] += sums[me + reach];
        if (peaks[me + reach] > peaks[me]) peaks[me] = peaks[me + reach];
      }
    }
    localBarrier();
    out[id] = sums[0] + peaks[0] * 1000 + tile[1 - me % 2][me / 2];
    localBarrier();
  }

  public static void main(String[] args) {
    LocalArraysBarrierLoop k = new LocalArraysBarrierLoop();
    k.execute(Range.create(SIZE, GROUP));
    Check.onDevice(k);
    for (int id = 0; id < SIZE; id++) {
      long sum = 0;
      int peak = Byte.MIN_VALUE, first = id - id % GROUP;
      for (int n = 0; n < GROUP; n++) {
        sum += (long) k.weights[n] * (first + n) << 32;
        peak = Math.max(peak, (byte) ((first + n) * 37));
      }
      Check.same("out " + id, sum + peak * 1000 + (id ^ 1), k.out[id]);
    }
    Check.ok();
  }
}
