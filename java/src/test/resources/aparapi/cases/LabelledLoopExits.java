// Checks labelled break and continue, do-while, an endless loop left by break, and a return from
// inside loops.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class LabelledLoopExits extends Kernel {
  final int[] out = new int[200];

  static int walk(int n) {
    int sum = 0;
    rows:
    for (int y = 0; y < 9; y++) {
      int x = 0;
      do {
        if ((x * y + n) % 11 == 7) continue rows;
        if (sum > 3 * n + 20) break rows;
        if (((x ^ n) & 3) == 0) continue;
        if (x + y == 9 && n % 5 == 0) return -sum;
        sum += x + y;
      } while (++x < 6 && x + y < 12);
      sum ^= 1;
    }
    int steps = 0, v = n + 1;
    while (true) {
      if (v == 1 || steps == 40) break;
      v = (v & 1) == 0 ? v / 2 : 3 * v + 1;
      steps++;
    }
    tail:
    {
      if (steps < 10) break tail;
      sum += 5000;
    }
    return sum * 64 + steps;
  }

  @Override
  public void run() {
    int i = getGlobalId();
    out[i] = walk(i);
  }

  public static void main(String[] args) {
    LabelledLoopExits k = new LabelledLoopExits();
    k.execute(Range.create(200));
    Check.onDevice(k);
    int[] want = new int[200];
    for (int i = 0; i < 200; i++) want[i] = walk(i);
    Check.same("out", want, k.out);
    Check.ok();
  }
}
