package com.aparapi.internal.kernel;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.core.CoreDevices;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Keeps the device preferences and the profile of each kernel class. To change how devices are
 * chosen, subclass it and call {@link #setKernelManager}.
 */
public class KernelManager {
  /** Older ways to find a device. Each gives null if there is none. */
  public static class DeprecatedMethods {
    public DeprecatedMethods() {}

    public static Device firstDevice(Device.TYPE type) {
      for (Device device : instance().getDefaultPreferences().getPreferredDevices(null)) {
        if (device.getType() == type) {
          return device;
        }
      }
      return null;
    }

    public static Device bestGPU() {
      return firstDevice(Device.TYPE.GPU);
    }

    public static Device bestACC() {
      return firstDevice(Device.TYPE.ACC);
    }
  }

  private static volatile KernelManager current = new KernelManager();

  /** What is kept for a class hangs from the class, so that it can be unloaded. */
  private final ClassValue<ClassRecord> records =
      new ClassValue<>() {
        @Override
        protected ClassRecord computeValue(Class<?> type) {
          known.add(type);
          return new ClassRecord(KernelManager.this, type.asSubclass(Kernel.class));
        }
      };

  private final Set<Class<?>> known =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private KernelPreferences defaultPreferences;

  @SuppressWarnings("this-escape")
  protected KernelManager() {
    setup();
  }

  /** Called by the constructor. */
  protected void setup() {
    defaultPreferences = createDefaultPreferences();
  }

  public static KernelManager instance() {
    return current;
  }

  public static void setKernelManager(KernelManager manager) {
    current = Objects.requireNonNull(manager);
  }

  /** The one shared instance of a class that has a constructor without parameters. */
  public static <T extends Kernel> T sharedKernelInstance(Class<T> kernelClass) {
    return kernelClass.cast(instance().records.get(kernelClass).sharedInstance());
  }

  /** The most preferred device, or null if the preferences are empty. */
  public Device bestDevice() {
    return getDefaultPreferences().getPreferredDevice(null);
  }

  public KernelPreferences getDefaultPreferences() {
    return defaultPreferences;
  }

  /** Sets the devices of every class that has none of its own. */
  public void setDefaultPreferredDevices(LinkedHashSet<Device> devices) {
    getDefaultPreferences().choose(devices);
  }

  public KernelPreferences getPreferences(Kernel kernel) {
    return records.get(kernel.getClass()).preferences;
  }

  /** Sets the devices of the kernel's class. */
  public void setPreferredDevices(Kernel kernel, LinkedHashSet<Device> devices) {
    getPreferences(kernel).choose(devices);
  }

  public KernelProfile getProfile(Class<? extends Kernel> kernelClass) {
    return records.get(kernelClass).profile;
  }

  /** Appends, for each class that has run, where it last ran and which devices refused it. */
  public void reportDeviceUsage(StringBuilder report, boolean withTimes) {
    report.append("Device usage by kernel class\n");
    for (ClassRecord record : usedRecords()) {
      report.append('\n').append(record.preferences.getKernelClass().getName()).append(":\n");
      report
          .append("\tusing ")
          .append(record.profile.getLastDeviceProfile().device().getShortDescription())
          .append('\n');
      for (Device failed : record.preferences.getFailedDevices()) {
        report.append("\trefused by ").append(failed.getShortDescription()).append('\n');
      }
      if (withTimes) {
        appendMeanTimes(report, record.profile);
      }
    }
  }

  /** Appends the mean time of each stage, for each class and device. */
  public void reportProfilingSummary(StringBuilder report) {
    report.append("Mean times in milliseconds by kernel class\n");
    for (ClassRecord record : usedRecords()) {
      report.append('\n').append(record.preferences.getKernelClass().getName()).append(":\n");
      appendMeanTimes(report, record.profile);
    }
  }

  protected KernelPreferences createDefaultPreferences() {
    return new KernelPreferences(this, null);
  }

  /** The devices of each preferred type in turn, less those that cannot run Java kernels. */
  protected LinkedHashSet<Device> createDefaultPreferredDevices() {
    LinkedHashSet<Device> devices = new LinkedHashSet<>();
    for (Device.TYPE type : getPreferredDeviceTypes()) {
      if (type == Device.TYPE.JTP) {
        devices.add(JavaDevice.THREAD_POOL);
      } else if (type == Device.TYPE.SEQ) {
        devices.add(JavaDevice.SEQUENTIAL);
      } else if (type == Device.TYPE.ALT) {
        devices.add(JavaDevice.ALTERNATIVE_ALGORITHM);
      } else {
        List<OpenCLDevice> ofType = CoreDevices.usable(type);
        if (ofType.size() > 1 && type != Device.TYPE.CPU) {
          ofType.sort(
              type == Device.TYPE.GPU
                  ? getDefaultGPUComparator()
                  : getDefaultAcceleratorComparator());
        }
        devices.addAll(ofType);
      }
    }
    return devices;
  }

  protected List<Device.TYPE> getPreferredDeviceTypes() {
    return new ArrayList<>(
        List.of(
            Device.TYPE.ACC, Device.TYPE.GPU, Device.TYPE.CPU, Device.TYPE.ALT, Device.TYPE.JTP));
  }

  protected Comparator<OpenCLDevice> getDefaultAcceleratorComparator() {
    return getDefaultGPUComparator();
  }

  /** The better device first; one that cannot run Java kernels last. */
  protected Comparator<OpenCLDevice> getDefaultGPUComparator() {
    return (a, b) -> Integer.compareUnsigned(CoreDevices.rank(a), CoreDevices.rank(b));
  }

  /** Whether the first device has more compute units. */
  protected static boolean selectLhs(OpenCLDevice lhs, OpenCLDevice rhs) {
    return lhs.getMaxComputeUnits() > rhs.getMaxComputeUnits();
  }

  /** Whether the first device takes larger groups or, failing that, has more memory. */
  protected static boolean selectLhsIfCUDA(OpenCLDevice lhs, OpenCLDevice rhs) {
    return lhs.getMaxWorkGroupSize() == rhs.getMaxWorkGroupSize()
        ? lhs.getGlobalMemSize() > rhs.getGlobalMemSize()
        : lhs.getMaxWorkGroupSize() > rhs.getMaxWorkGroupSize();
  }

  private List<ClassRecord> usedRecords() {
    List<Class<?>> classes = new ArrayList<>(known);
    classes.sort(Comparator.comparing(Class::getName));
    List<ClassRecord> used = new ArrayList<>();
    for (Class<?> type : classes) {
      if (records.get(type).profile.getLastDeviceProfile() != null) {
        used.add(records.get(type));
      }
    }
    return used;
  }

  private static void appendMeanTimes(StringBuilder report, KernelProfile profile) {
    report.append(KernelDeviceProfile.getTableHeader()).append('\n');
    for (KernelDeviceProfile onDevice : profile.getDeviceProfiles()) {
      report.append(onDevice.getAverageAsTableRow()).append('\n');
    }
  }

  private static final class ClassRecord {
    final KernelPreferences preferences;
    final KernelProfile profile;
    private Kernel shared;

    ClassRecord(KernelManager manager, Class<? extends Kernel> kernelClass) {
      preferences = new KernelPreferences(manager, kernelClass);
      profile = new KernelProfile(kernelClass);
    }

    synchronized Kernel sharedInstance() {
      if (shared == null) {
        Class<? extends Kernel> kernelClass = preferences.getKernelClass();
        try {
          Constructor<? extends Kernel> constructor = kernelClass.getDeclaredConstructor();
          constructor.trySetAccessible();
          shared = constructor.newInstance();
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(
              "cannot make a " + kernelClass.getName() + " with no arguments", e);
        }
      }
      return shared;
    }
  }
}
