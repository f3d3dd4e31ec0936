package bench;

import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Runs a workload in a JVM of its own, on whichever library is on the class path. Its arguments are
 * {@code steady} or {@code first}, the device's name, the scale and the workload. Its last line is
 * the median in milliseconds and the spread.
 */
public final class AparapiProgram {
  private AparapiProgram() {}

  public static void main(String[] arguments) {
    Scale scale = Scale.valueOf(arguments[2]);
    long start = System.nanoTime();
    Workload workload = Workloads.ALL.get(arguments[3]).apply(scale);
    useOnly(arguments[1]);
    Range range = workload.range();
    workload.execute(range);
    Sample sample = new Sample((System.nanoTime() - start) / 1e6, 0);
    workload.verify("execute()", workload.expect(), () -> workload.execute(range));
    if (arguments[0].equals("steady")) {
      sample = new Race(scale).add("", () -> workload.execute(range)).run().get("");
    }
    if (!(workload.getTargetDevice() instanceof OpenCLDevice)) {
      throw new IllegalStateException("the kernel did not run on the device");
    }
    System.out.println(sample.millis() + " " + sample.spread());
    // Aparapi's pool of threads would keep the JVM alive.
    System.exit(0);
  }

  /** With no other device to try, a kernel that fails throws. */
  private static void useOnly(String name) {
    for (OpenCLDevice device : OpenCLDevice.listDevices(null)) {
      if (device.getName().strip().equals(name)) {
        KernelManager.instance()
            .setDefaultPreferredDevices(new LinkedHashSet<>(List.<Device>of(device)));
        return;
      }
    }
    throw new IllegalStateException("there is no device " + name);
  }
}
