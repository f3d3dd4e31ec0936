// Checks a tree reduction through a @Local field of an anonymous kernel that captures its input and
// output.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class ReportedLocalReduction {
  public static void main(String[] args) {
    final float[] input = new float[128], output = new float[4];
    for (int i = 0; i < input.length; i++) input[i] = i % 32;
    Kernel k =
        new Kernel() {
          @Local final float[] partial = new float[32];

          @Override
          public void run() {
            int me = getLocalId();
            partial[me] = input[getGlobalId()];
            localBarrier();
            for (int reach = getLocalSize() / 2; reach > 0; reach >>= 1) {
              if (me < reach) partial[me] += partial[me + reach];
              localBarrier();
            }
            if (me == 0) output[getGroupId()] = partial[0];
          }
        };
    k.execute(Range.create(128, 32));
    Check.onDevice(k);
    Check.same("sums", new float[] {496, 496, 496, 496}, output);
    Check.ok();
  }
}
