import com.aparapi.Kernel;

/** What a random kernel has to work with on a device. */
public abstract class IndexKernel extends Kernel {
  int[] a;
  int[] b;
  int[] out;
  int baseA;
  int baseB;
  int baseOut;
  int n;
  int m;
  final int[] kept = new int[1];

  abstract void body(int x, int y, int width);

  @Override
  public void run() {
    body(getGlobalId(0), getGlobalId(1), getGlobalSize(0));
  }

  int readA(int i) {
    return a[baseA + i];
  }

  int readB(int i) {
    return b[baseB + i];
  }

  void write(int i, int value) {
    out[baseOut + i] = value;
  }

  /** A load whose value is not needed may lie outside a footprint. */
  void keep(int value) {
    kept[0] = value;
  }

  void tick() {}
}
