// Checks that ordinary Java code still gets its exceptions after a kernel has run. The JVM raises
// these three
// through signal handlers, which an OpenCL driver may replace when it loads.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class HostExceptionsAfterOpenCL extends Kernel {
  static int zero;
  static int[] missing;
  final int[] out = new int[4];

  @Override
  public void run() {
    int i = getGlobalId();
    out[i] = i * i;
  }

  static int bottomless(int depth) {
    return bottomless(depth + 1) + 1;
  }

  static void expect(Class<? extends Throwable> type, java.util.function.IntSupplier action) {
    try {
      int value = action.getAsInt();
      Check.fail(
          "mismatch: expected " + type.getSimpleName() + " in plain Java, got the value " + value);
    } catch (RuntimeException | StackOverflowError e) {
      Check.same("exception in plain Java", type, e.getClass());
    }
  }

  public static void main(String[] args) {
    HostExceptionsAfterOpenCL k = new HostExceptionsAfterOpenCL();
    k.execute(Range.create(4));
    Check.onDevice(k);
    Check.same("out", new int[] {0, 1, 4, 9}, k.out);
    for (int round = 0; round < 3; round++) {
      // The division goes first: a memory fault can put the original handlers back and hide the
      // problem.
      expect(ArithmeticException.class, () -> 120 / zero);
      expect(NullPointerException.class, () -> missing.length);
      expect(StackOverflowError.class, () -> bottomless(0));
    }
    Check.ok();
  }
}
