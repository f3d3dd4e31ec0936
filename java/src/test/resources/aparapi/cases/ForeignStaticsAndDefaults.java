// Checks calls that leave the kernel class: static methods and a lazily initialised table in
// another class,
// and default, private and static interface methods.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class ForeignStaticsAndDefaults {
  static final class Tables {
    static final int[] CUBES = new int[16];

    static {
      for (int i = 0; i < CUBES.length; i++) CUBES[i] = i * i * i;
    }

    static int cubePlusOne(int x) {
      return successor(CUBES[x & 15]);
    }

    static int successor(int x) {
      return x + 1;
    }
  }

  interface Weighted {
    int weight();

    default int weigh(int x) {
      return doubled(x) * weight() + offset();
    }

    private int doubled(int x) {
      return x + x;
    }

    static int offset() {
      return 9;
    }
  }

  static class Worker extends Kernel implements Weighted {
    final int[] out = new int[64];
    int weight = 5;

    @Override
    public int weight() {
      return weight;
    }

    @Override
    public void run() {
      int i = getGlobalId();
      out[i] = weigh(Tables.cubePlusOne(i));
    }
  }

  public static void main(String[] args) {
    Worker k = new Worker();
    k.execute(Range.create(64));
    Check.onDevice(k);
    for (int i = 0; i < 64; i++) {
      int x = i % 16;
      Check.same("out " + i, (x * x * x + 1) * 10 + 9, k.out[i]);
    }
    Check.ok();
  }
}
