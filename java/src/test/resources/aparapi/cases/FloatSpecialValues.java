// Checks NaN, infinities, -0.0 and subnormals in constants, min/max, comparisons, remainder and
// saturating casts,
// and that a multiply followed by an add is rounded twice.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class FloatSpecialValues extends Kernel {
  final float[] in = {
    Float.NaN,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    -0f,
    0f,
    Float.MIN_VALUE,
    3e9f,
    -1.1f
  };
  final float[] reals = new float[64 * 6];
  final long[] whole = new long[64 * 3];

  void compute(int i) {
    float a = in[i / 8], b = in[i % 8];
    reals[i * 6] = Math.min(a, b);
    reals[i * 6 + 1] = Math.max(a, b);
    reals[i * 6 + 2] = a % b;
    reals[i * 6 + 3] = a * b - 1.21f;
    reals[i * 6 + 4] = a == Float.NEGATIVE_INFINITY ? Float.NaN : -0f * b;
    reals[i * 6 + 5] = a / b;
    int order = 0;
    if (a < b) order += 1;
    if (!(a >= b)) order += 2;
    if (a != b) order += 4;
    whole[i * 3] = order;
    whole[i * 3 + 1] = (int) a;
    whole[i * 3 + 2] = (long) ((double) a * b * 4);
  }

  @Override
  public void run() {
    compute(getGlobalId());
  }

  public static void main(String[] args) {
    FloatSpecialValues k = new FloatSpecialValues(), want = new FloatSpecialValues();
    k.execute(Range.create(64));
    Check.onDevice(k);
    for (int i = 0; i < 64; i++) want.compute(i);
    Check.same("min(0, -0)", -0f, want.reals[(4 * 8 + 3) * 6]);
    Check.that(
        want.reals[63 * 6 + 3] != Math.fma(-1.1f, -1.1f, -1.21f), "inputs do not expose fusing");
    Check.same("reals", want.reals, k.reals);
    Check.same("whole", want.whole, k.whole);
    Check.ok();
  }
}
