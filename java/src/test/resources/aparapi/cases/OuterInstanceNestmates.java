// Checks an anonymous kernel that uses private members of its enclosing object, captured locals,
// and a constant instance field read through an explicit this.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class OuterInstanceNestmates {
  private final int[] out = new int[48];
  private int gain;

  private int amplify(int x) {
    return x * gain;
  }

  private Kernel makeKernel(int shift, int[] extra) {
    return new Kernel() {
      private final int stride = 7;

      @Override
      public void run() {
        int i = getGlobalId();
        out[i] = amplify(i * this.stride) + shift + extra[i & 1];
      }
    };
  }

  public static void main(String[] args) {
    int[] extra = {1000, 2000};
    for (int gain = 2; gain <= 3; gain++) {
      OuterInstanceNestmates owner = new OuterInstanceNestmates();
      Kernel k = owner.makeKernel(-gain, extra);
      owner.gain = gain;
      k.execute(Range.create(48));
      Check.onDevice(k);
      for (int i = 0; i < 48; i++)
        Check.same("out " + i, i * 7 * gain - gain + extra[i % 2], owner.out[i]);
      k.dispose();
    }
    Check.ok();
  }
}
