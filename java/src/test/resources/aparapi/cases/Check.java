// Shared checks for the stress cases. A mismatch is printed and ends the program with status 1.
// -Dcheck.anyDevice=true skips the requirement that kernels ran on an OpenCL device.
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.lang.reflect.Array;
import java.util.Objects;

final class Check {
  private Check() {}

  /** Call after execute and before dispose. */
  @SuppressWarnings("deprecation")
  static void onDevice(Kernel kernel) {
    if (Boolean.getBoolean("check.anyDevice")) return;
    Device device = kernel.getTargetDevice();
    if (!(device instanceof OpenCLDevice)) fail("did not run on an OpenCL device: " + device);
    // A forced Java execution mode can leave an OpenCL device named as the target.
    String mode = String.valueOf(kernel.getExecutionMode());
    if (mode.equals("JTP") || mode.equals("SEQ"))
      fail("did not run on an OpenCL device: execution mode " + mode);
  }

  /**
   * Compares two boxed values, or two arrays of any element type and depth. Floating point is
   * exact: -0.0 differs from 0.0, and every NaN equals every other NaN.
   */
  static void same(String what, Object expected, Object actual) {
    if (expected != null && actual != null && expected.getClass().isArray()) {
      int length = Array.getLength(expected);
      same(what + ".length", length, Array.getLength(actual));
      for (int i = 0; i < length; i++) {
        Object e = Array.get(expected, i), a = Array.get(actual, i);
        if (!Objects.equals(e, a)) same(what + "[" + i + "]", e, a);
      }
    } else if (!Objects.equals(expected, actual)) {
      fail("mismatch in " + what + ": expected " + show(expected) + ", got " + show(actual));
    }
  }

  static void that(boolean condition, String otherwise) {
    if (!condition) fail("mismatch: " + otherwise);
  }

  static void ok() {
    System.out.println("ok");
    System.exit(0);
  }

  static void fail(String message) {
    System.out.println(message);
    System.exit(1);
  }

  private static String show(Object value) {
    return value instanceof Character c ? "char " + (int) c : String.valueOf(value);
  }
}
