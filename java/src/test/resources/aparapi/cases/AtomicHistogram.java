// Checks contended atomics on AtomicInteger arrays: add, signed min and max, and unique tickets
// from increment.
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

public class AtomicHistogram extends Kernel {
  static final int N = 2048;
  final AtomicInteger[] bins = new AtomicInteger[7];
  final AtomicInteger[] stats = {new AtomicInteger(), new AtomicInteger(), new AtomicInteger()};
  final int[] tickets = new int[N];

  @Override
  public void run() {
    int i = getGlobalId(), hash = i * 0x61C88647;
    atomicAdd(bins[i % 7], i);
    atomicMin(stats[0], hash);
    atomicMax(stats[1], hash);
    tickets[i] = atomicInc(stats[2]);
  }

  public static void main(String[] args) {
    AtomicHistogram k = new AtomicHistogram();
    int[] bins = new int[7];
    for (int b = 0; b < 7; b++) k.bins[b] = new AtomicInteger(bins[b] = -b);
    int low = 0, high = 0;
    for (int round = 0; round < 2; round++) {
      k.execute(Range.create(N, 16));
      Check.onDevice(k);
      Arrays.sort(k.tickets);
      for (int i = 0; i < N; i++) {
        bins[i % 7] += i;
        low = Math.min(low, i * 0x61C88647);
        high = Math.max(high, i * 0x61C88647);
        Check.same("ticket " + i, round * N + i, k.tickets[i]);
      }
      for (int b = 0; b < 7; b++) Check.same("bin " + b, bins[b], k.bins[b].get());
      Check.same("min", low, k.stats[0].get());
      Check.same("max", high, k.stats[1].get());
    }
    Check.ok();
  }
}
