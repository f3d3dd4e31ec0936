// Checks two fields that name one array: a store through either is seen through the other,
// also when the fields stop and start aliasing between executes.
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;

public class AliasedArrayFields extends Kernel {
  int[] left, right;

  @Override
  public void run() {
    int i = getGlobalId();
    left[i] = i;
    right[i] = right[i] + 1000;
    left[i] = left[i] * 2;
  }

  public static void main(String[] args) {
    AliasedArrayFields k = new AliasedArrayFields();
    int[] a = new int[128], b = new int[128];
    for (boolean shared : new boolean[] {true, false, true}) {
      Arrays.fill(a, 7);
      Arrays.fill(b, 7);
      k.left = a;
      k.right = shared ? a : b;
      k.execute(Range.create(128));
      Check.onDevice(k);
      for (int i = 0; i < 128; i++) {
        Check.same("shared=" + shared + " a " + i, shared ? 2 * (i + 1000) : 2 * i, a[i]);
        Check.same("shared=" + shared + " b " + i, shared ? 7 : 1007, b[i]);
      }
    }
    Check.ok();
  }
}
