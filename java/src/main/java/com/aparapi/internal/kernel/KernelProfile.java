package com.aparapi.internal.kernel;

import com.aparapi.IProfileReportObserver;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The times of a kernel class on every device, in milliseconds. */
public class KernelProfile {
  /** Nanoseconds in a millisecond. */
  public static final double MILLION = 1_000_000;

  private final Class<? extends Kernel> kernelClass;
  private final Map<Device, KernelDeviceProfile> profiles = new LinkedHashMap<>();
  private volatile KernelDeviceProfile last;
  private volatile IProfileReportObserver observer;

  public KernelProfile(Class<? extends Kernel> kernelClass) {
    this.kernelClass = kernelClass;
  }

  /** NaN before the first execution. */
  public double getLastExecutionTime() {
    return timeUntil(ProfilingEvent.EXECUTED);
  }

  /** NaN before the first execution. */
  public double getLastConversionTime() {
    return timeUntil(ProfilingEvent.PREPARE_EXECUTE);
  }

  public double getAccumulatedTotalTime() {
    double total = 0;
    for (KernelDeviceProfile profile : getDeviceProfiles()) {
      total += profile.getCumulativeElapsedTimeAllGlobal();
    }
    return total;
  }

  public KernelDeviceProfile getLastDeviceProfile() {
    return last;
  }

  public Collection<Device> getDevices() {
    synchronized (this) {
      return new ArrayList<>(profiles.keySet());
    }
  }

  public Collection<KernelDeviceProfile> getDeviceProfiles() {
    synchronized (this) {
      return new ArrayList<>(profiles.values());
    }
  }

  /** Null for a device that the class has not used. */
  public KernelDeviceProfile getDeviceProfile(Device device) {
    synchronized (this) {
      return profiles.get(device);
    }
  }

  public IProfileReportObserver getReportObserver() {
    return observer;
  }

  public void setReportObserver(IProfileReportObserver observer) {
    this.observer = observer;
  }

  /** Not in Aparapi: the profile of the device, which becomes the last one used. */
  public synchronized KernelDeviceProfile use(Device device) {
    KernelDeviceProfile profile = profiles.get(device);
    if (profile == null) {
      profile = new KernelDeviceProfile(this, kernelClass, device);
      profiles.put(device, profile);
    }
    last = profile;
    return profile;
  }

  private double timeUntil(ProfilingEvent event) {
    KernelDeviceProfile profile = last;
    return profile == null ? Double.NaN : profile.getElapsedTimeLastThread(0, event.ordinal());
  }
}
