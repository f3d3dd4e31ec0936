package bench;

import com.aparapi.Kernel;
import java.util.Arrays;

/**
 * Times a JVM's first use of the library on its class path, until the first result. Its argument is
 * the device's name.
 */
public final class FirstExecute {
  private static final class Twice extends Kernel {
    final int[] values = new int[64];

    @Override
    public void run() {
      values[getGlobalId()] = 2 * getGlobalId();
    }
  }

  private FirstExecute() {}

  public static void main(String[] arguments) {
    long start = System.nanoTime();
    Twice kernel = new Twice();
    AparapiProgram.useOnly(arguments[0]);
    kernel.execute(kernel.values.length);
    Sample sample = new Sample((System.nanoTime() - start) / 1e6, 0);
    int[] expected = new int[kernel.values.length];
    Arrays.setAll(expected, i -> 2 * i);
    if (!Arrays.equals(expected, kernel.values)) {
      throw new IllegalStateException("the result is wrong");
    }
    AparapiProgram.finish(kernel, sample);
  }
}
