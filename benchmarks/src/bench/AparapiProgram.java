package bench;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Times a workload in a JVM of its own, on whichever library is on the class path. Its arguments
 * are the device's name, the scale and the workload.
 */
public final class AparapiProgram {
  private AparapiProgram() {}

  public static void main(String[] arguments) {
    Scale scale = Scale.valueOf(arguments[1]);
    Workload workload = Workloads.ALL.get(arguments[2]).apply(scale);
    useOnly(arguments[0]);
    Range range = workload.range();
    workload.verify("execute()", workload.expect(), () -> workload.execute(range));
    finish(workload, new Race(scale).add("", () -> workload.execute(range)).run().get(""));
  }

  /** Prints the median in milliseconds and the spread, and exits. */
  static void finish(Kernel kernel, Sample sample) {
    if (!(kernel.getTargetDevice() instanceof OpenCLDevice)) {
      throw new IllegalStateException("the kernel did not run on the device");
    }
    System.out.println(sample.millis() + " " + sample.spread());
    // Aparapi's pool of threads would keep the JVM alive.
    System.exit(0);
  }

  /** With no other device to try, a kernel that fails throws. */
  static void useOnly(String name) {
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
