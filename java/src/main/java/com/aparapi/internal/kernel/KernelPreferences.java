package com.aparapi.internal.kernel;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jvm2spirv.core.Setting;

/** The devices that a kernel class tries, in order. With no class, the manager's defaults. */
public class KernelPreferences {
  private final KernelManager manager;
  private final Class<? extends Kernel> kernelClass;
  private final List<Device> failed = new ArrayList<>();

  /** What the program set, or null. */
  private volatile List<Device> chosen;

  private List<Device> found;
  private String foundForSetting;

  public KernelPreferences(KernelManager manager, Class<? extends Kernel> kernelClass) {
    this.manager = manager;
    this.kernelClass = kernelClass;
  }

  public Class<? extends Kernel> getKernelClass() {
    return kernelClass;
  }

  /** The devices that the kernel allows; all of them for null. */
  public List<Device> getPreferredDevices(Kernel kernel) {
    List<Device> allowed = new ArrayList<>();
    for (Device device : devices()) {
      if (kernel == null || kernel.isAllowDevice(device)) {
        allowed.add(device);
      }
    }
    return allowed;
  }

  /** The first of {@link #getPreferredDevices} that can run the kernel, or null. */
  public Device getPreferredDevice(Kernel kernel) {
    for (Device device : getPreferredDevices(kernel)) {
      if (device.getType() != Device.TYPE.ALT || kernel != null && kernel.hasFallbackAlgorithm()) {
        return device;
      }
    }
    return null;
  }

  public boolean isDeviceAmongPreferredDevices(Device device) {
    return devices().contains(device);
  }

  /** The devices that refused the class when it last tried them. They are still tried. */
  public synchronized List<Device> getFailedDevices() {
    return new ArrayList<>(failed);
  }

  /** Not in Aparapi: notes whether the device refused a kernel of the class. */
  public synchronized void setFailed(Device device, boolean refused) {
    failed.remove(device);
    if (refused) {
      failed.add(device);
    }
  }

  /** Not in Aparapi: whether the devices would include an OpenCL one if the machine had it. */
  public boolean asksForOpenCL() {
    if (chosen != null) {
      return false;
    }
    if (kernelClass != null) {
      return manager.getDefaultPreferences().asksForOpenCL();
    }
    List<Device.TYPE> types = manager.getPreferredDeviceTypes();
    return types.contains(Device.TYPE.ACC)
        || types.contains(Device.TYPE.GPU)
        || types.contains(Device.TYPE.CPU);
  }

  void choose(Collection<Device> devices) {
    chosen = devices == null ? null : List.copyOf(devices);
  }

  private List<Device> devices() {
    List<Device> devices = chosen;
    if (devices != null) {
      return devices;
    }
    return kernelClass == null ? find() : manager.getDefaultPreferences().devices();
  }

  /** Looks for devices only when they are needed, since that loads the drivers. */
  private synchronized List<Device> find() {
    String setting = Setting.DEVICE.text();
    if (!setting.equals(foundForSetting)) {
      found = List.copyOf(manager.createDefaultPreferredDevices());
      foundForSetting = setting;
    }
    return found;
  }
}
