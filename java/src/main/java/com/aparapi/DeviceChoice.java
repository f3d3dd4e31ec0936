package com.aparapi;

import com.aparapi.Kernel.EXECUTION_MODE;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.core.CoreDevices;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelPreferences;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jvm2spirv.core.Devices;
import org.jvm2spirv.core.KernelRefusedException;

/** Turns a kernel's execution mode, its class's preferences and a range into devices to try. */
final class DeviceChoice {
  private final Kernel kernel;
  private final List<EXECUTION_MODE> laterModes;
  private volatile EXECUTION_MODE mode;
  private boolean mayFallBack = true;
  private volatile Device lastUsed;
  private volatile Device preferredWhenUsed;

  DeviceChoice(Kernel kernel) {
    this.kernel = kernel;
    laterModes = parseModes(Config.executionMode);
    mode = laterModes.remove(0);
  }

  DeviceChoice(Kernel kernel, DeviceChoice original) {
    this.kernel = kernel;
    laterModes = new ArrayList<>(original.laterModes);
    mode = original.mode;
    mayFallBack = original.mayFallBack;
  }

  EXECUTION_MODE mode() {
    Device used = lastUsed;
    return used == null || mode == EXECUTION_MODE.AUTO ? mode : modeOf(used);
  }

  void setMode(EXECUTION_MODE mode, boolean mayFallBack) {
    this.mode = Objects.requireNonNull(mode);
    this.mayFallBack = mayFallBack;
    lastUsed = null;
  }

  void addModes(EXECUTION_MODE... modes) {
    for (EXECUTION_MODE added : modes) {
      if (added != mode && !laterModes.contains(added)) {
        laterModes.add(added);
      }
    }
  }

  boolean hasNextMode() {
    return !laterModes.isEmpty();
  }

  void nextMode() {
    if (hasNextMode()) {
      setMode(laterModes.remove(0), true);
    }
  }

  KernelPreferences preferences() {
    return KernelManager.instance().getPreferences(kernel);
  }

  /** The devices to try, in order, for a range that names {@code named} or, with null, none. */
  List<Device> candidates(Device named) {
    List<Device> devices = new ArrayList<>();
    if (named != null && (isAutomatic() || mode.isOpenCL())) {
      checkIsPreferred(named);
      devices.add(named);
    }
    addDevicesOf(mode, devices);
    if (mode.isOpenCL() && mayFallBack) {
      for (EXECUTION_MODE later : hasNextMode() ? laterModes : List.of(EXECUTION_MODE.AUTO)) {
        addDevicesOf(later, devices);
      }
    }
    return devices;
  }

  /** The device that a range with none of its own tries first, or null. */
  Device preferred() {
    List<Device> devices = candidates(null);
    return devices.isEmpty() ? null : devices.get(0);
  }

  /** The device that ran the kernel, until the preferences change; then the preferred one. */
  Device target() {
    Device preferred = preferred();
    Device used = lastUsed;
    return used != null && Objects.equals(preferred, preferredWhenUsed) ? used : preferred;
  }

  void used(Device device) {
    if (device != lastUsed) {
      preferredWhenUsed = preferred();
      lastUsed = device;
    }
  }

  /**
   * Why the first candidate, which may be null, is less than the program asked for; null if it is
   * not.
   */
  KernelRefusedException shortfall(Device first) {
    if (!(first instanceof OpenCLDevice)
        && (mode.isOpenCL() || isAutomatic() && preferences().asksForOpenCL())) {
      try {
        Devices.best();
      } catch (KernelRefusedException noDevice) {
        return noDevice;
      }
    }
    if (mode.isOpenCL() && (first == null || modeOf(first) != mode)) {
      return new KernelRefusedException(
          "the execution mode is " + mode + ", and no usable OpenCL device is of that type");
    }
    return first != null
        ? null
        : new KernelRefusedException(
            "none of the preferred devices is usable and allowed by the kernel");
  }

  @Override
  public String toString() {
    StringJoiner text =
        new StringJoiner("|", (isAutomatic() ? "" : "mode=" + mode + ", ") + "devices={", "}");
    for (Device device : candidates(null)) {
      text.add(device.getShortDescription());
    }
    return text.toString();
  }

  private boolean isAutomatic() {
    return mode == EXECUTION_MODE.AUTO || mode == EXECUTION_MODE.NONE;
  }

  private void checkIsPreferred(Device named) {
    if (isAutomatic()
        && !preferences().isDeviceAmongPreferredDevices(named)
        && CoreDevices.rank(named) >= 0) {
      throw new AssertionError(
          "the range names "
              + named.getShortDescription()
              + ", which is not among the preferred devices of "
              + kernel.getClass().getName());
    }
  }

  private void addDevicesOf(EXECUTION_MODE wanted, List<Device> devices) {
    for (Device device : devicesOf(wanted)) {
      boolean canRun = device != JavaDevice.ALTERNATIVE_ALGORITHM || kernel.hasFallbackAlgorithm();
      if (canRun && !devices.contains(device)) {
        devices.add(device);
      }
    }
  }

  private List<? extends Device> devicesOf(EXECUTION_MODE wanted) {
    if (wanted.isOpenCL()) {
      return CoreDevices.usable(Device.TYPE.valueOf(wanted.name()));
    }
    if (wanted == EXECUTION_MODE.JTP || wanted == EXECUTION_MODE.SEQ) {
      return List.of(wanted == EXECUTION_MODE.JTP ? JavaDevice.THREAD_POOL : JavaDevice.SEQUENTIAL);
    }
    return preferences().getPreferredDevices(kernel);
  }

  private static EXECUTION_MODE modeOf(Device device) {
    Device.TYPE type = device.getType();
    return type == Device.TYPE.ALT || type == Device.TYPE.UNKNOWN
        ? EXECUTION_MODE.JTP
        : EXECUTION_MODE.valueOf(type.name());
  }

  private static List<EXECUTION_MODE> parseModes(String list) {
    List<EXECUTION_MODE> modes = new ArrayList<>();
    if (list == null || list.isBlank()) {
      modes.add(EXECUTION_MODE.AUTO);
      return modes;
    }
    for (String name : list.split(",", -1)) {
      try {
        modes.add(EXECUTION_MODE.valueOf(name.strip().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "-Dcom.aparapi.executionMode="
                + list
                + " is not valid: expected a list of "
                + List.of(EXECUTION_MODE.values()),
            e);
      }
    }
    return modes;
  }
}
