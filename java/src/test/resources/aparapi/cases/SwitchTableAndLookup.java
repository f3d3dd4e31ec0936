// Checks dense and sparse switches: fall-through, a default in the middle, extreme keys, continue,
// and yield.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class SwitchTableAndLookup extends Kernel {
  final int[] keys = {
    Integer.MIN_VALUE, -70000, -3, -2, -1, 0, 1, 2, 3, 4, 5, 999, 1000, Integer.MAX_VALUE
  };
  final int[] out = new int[keys.length];

  @SuppressWarnings("fallthrough")
  static int pick(int key) {
    int r = 0;
    for (int step = 0; step < 3; step++) {
      switch (key + step) {
        case -2:
          r += 1;
        case -1:
          r += 2;
          break;
        default:
          r += 4;
        case 0:
          r += 8;
          break;
        case 1:
          continue;
        case 3:
          r *= 3;
          break;
      }
      r += 16;
    }
    return r
        + 1000
            * switch (key) {
              case Integer.MIN_VALUE -> 1;
              case -70000, 1000 -> 2;
              case Integer.MAX_VALUE -> {
                int low = r & 7;
                yield low + 3;
              }
              default -> 0;
            };
  }

  @Override
  public void run() {
    int i = getGlobalId();
    out[i] = pick(keys[i]);
  }

  public static void main(String[] args) {
    SwitchTableAndLookup k = new SwitchTableAndLookup();
    k.execute(Range.create(k.keys.length));
    Check.onDevice(k);
    int[] want = new int[k.keys.length];
    for (int i = 0; i < want.length; i++) want[i] = pick(k.keys[i]);
    Check.same("value for zero", 52, pick(0));
    Check.same("out", want, k.out);
    Check.ok();
  }
}
