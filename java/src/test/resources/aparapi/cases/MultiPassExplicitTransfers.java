// Checks multi-pass execution with explicit transfers: pass ids restart at zero, device data
// survives between
// executes without a get, and a later put replaces it.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class MultiPassExplicitTransfers extends Kernel {
  static final int N = 64;
  final int[] halves = new int[2 * N];
  final int[] rate = {3};

  void advance(int i, int pass) {
    int from = (pass % 2) * N, to = N - from;
    halves[to + i] = halves[from + (i + 17) % N] * rate[0] + halves[from + i] + pass;
  }

  @Override
  public void run() {
    advance(getGlobalId(), getPassId());
  }

  void advanceInJava(int passes) {
    for (int pass = 0; pass < passes; pass++) for (int i = 0; i < N; i++) advance(i, pass);
  }

  public static void main(String[] args) {
    MultiPassExplicitTransfers k = new MultiPassExplicitTransfers(),
        want = new MultiPassExplicitTransfers();
    Range range = Range.create(N, 8);
    for (int i = 0; i < N; i++) k.halves[i] = want.halves[i] = i * i;
    k.setExplicit(true);
    k.put(k.halves).put(k.rate).execute(range, 6);
    want.advanceInJava(6);
    k.rate[0] = want.rate[0] = -7;
    k.put(k.rate).execute(range, 4).get(k.halves);
    want.advanceInJava(4);
    Check.onDevice(k);
    Check.same("after two executes", want.halves, k.halves);
    k.halves[5] = want.halves[5] = 12345;
    k.put(k.halves).execute(range, 3).get(k.halves);
    want.advanceInJava(3);
    Check.onDevice(k);
    Check.same("after the second put", want.halves, k.halves);
    Check.ok();
  }
}
