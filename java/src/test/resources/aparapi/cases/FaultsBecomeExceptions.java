// Checks that an index past the end and a zero divisor each make execute throw the Java exception
// (directly or
// as a cause), and that the same kernel then runs correctly on the device with good input.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class FaultsBecomeExceptions extends Kernel {
  final int[] table = {60, 120, 180, 240};
  final int[] index = {0, 1, 2, 3}, divisor = {1, 2, 3, 4};
  final int[] out = new int[4];

  @Override
  public void run() {
    int i = getGlobalId();
    out[i] = table[index[i]] / divisor[i];
  }

  void expectSuccess() {
    java.util.Arrays.fill(out, 0);
    execute(Range.create(4, 1));
    Check.onDevice(this);
    Check.same("out", new int[] {60, 60, 60, 60}, out);
  }

  void expectFailure(Class<? extends Throwable> type) {
    Throwable seen = null;
    try {
      execute(Range.create(4, 1));
    } catch (RuntimeException e) {
      seen = e;
    }
    for (Throwable t = seen; t != null; t = t.getCause()) if (type.isInstance(t)) return;
    Check.fail(
        "mismatch: expected "
            + type.getSimpleName()
            + ", got "
            + (seen == null ? "no exception" : seen));
  }

  public static void main(String[] args) {
    FaultsBecomeExceptions k = new FaultsBecomeExceptions();
    k.expectSuccess();
    k.index[2] = 4;
    k.expectFailure(ArrayIndexOutOfBoundsException.class);
    k.index[2] = 2;
    k.divisor[1] = 0;
    k.expectFailure(ArithmeticException.class);
    k.divisor[1] = 2;
    k.expectSuccess();
    Check.ok();
  }
}
