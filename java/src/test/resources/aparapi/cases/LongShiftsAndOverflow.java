// Checks 64-bit arithmetic: masked shift counts, widening before multiplying, wrap-around, and
// MIN_VALUE / -1.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class LongShiftsAndOverflow extends Kernel {
  final long[] values = {
    0,
    1,
    -1,
    Long.MIN_VALUE,
    Long.MAX_VALUE,
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    0x9E3779B97F4A7C15L
  };
  final int[] counts = {-1, 1, 31, 32, 33, 63, 64, 97};
  final long[] out = new long[64 * 10];

  void compute(int i) {
    long v = values[i / 8];
    int n = counts[i % 8], low = (int) v, at = i * 10;
    out[at] = v << n;
    out[at + 1] = v >> n;
    out[at + 2] = v >>> n;
    out[at + 3] = low >>> n;
    out[at + 4] = 1L << n;
    out[at + 5] = low * 1000L + low * 1000;
    out[at + 6] = v / n + v % n;
    out[at + 7] = low / n + low % n;
    out[at + 8] = v * 0xD1342543DE82EF95L + (low & 0xFFFFFFFFL);
    int wraps = 0;
    if (low + 1 < low) wraps += 1;
    if (v + 1 < v) wraps += 2;
    out[at + 9] = wraps;
  }

  @Override
  public void run() {
    compute(getGlobalId());
  }

  public static void main(String[] args) {
    LongShiftsAndOverflow k = new LongShiftsAndOverflow(), want = new LongShiftsAndOverflow();
    k.execute(Range.create(64));
    Check.onDevice(k);
    for (int i = 0; i < 64; i++) want.compute(i);
    Check.same("MIN_VALUE / -1", Long.MIN_VALUE, want.out[24 * 10 + 6]);
    Check.same("out", want.out, k.out);
    Check.ok();
  }
}
