package org.jvm2spirv.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jvm2spirv.core.jni.Drivers;
import org.jvm2spirv.core.jni.NativeDevice;

/** The OpenCL devices of this machine. */
public final class Devices {
  private static final List<ComputeDevice> ALL = list();

  /** The devices that one value of {@link Setting#DEVICE} gives. */
  private record Choice(String text, List<ComputeDevice> ranked) {}

  private static volatile Choice choice;

  private Devices() {}

  /** Every device of every platform, in the drivers' order. Empty where there is no OpenCL. */
  public static List<ComputeDevice> all() {
    return ALL;
  }

  /**
   * The usable devices, the best first. With {@link Setting#DEVICE} set, those that it names, in
   * the drivers' order.
   */
  public static List<ComputeDevice> ranked() {
    String text = Setting.DEVICE.text();
    Choice known = choice;
    if (known == null || !known.text().equals(text)) {
      known = new Choice(text, rank(text));
      choice = known;
    }
    return known.ranked();
  }

  /**
   * The first of {@link #ranked()}.
   *
   * @throws KernelRefusedException if there is none, with the reason
   */
  public static ComputeDevice best() {
    List<ComputeDevice> ranked = ranked();
    if (ranked.isEmpty()) {
      throw new KernelRefusedException(whyNone(Setting.DEVICE.text()));
    }
    return ranked.get(0);
  }

  private static List<ComputeDevice> list() {
    List<ComputeDevice> devices = new ArrayList<>();
    for (NativeDevice driver : Drivers.devices()) {
      devices.add(new ComputeDevice(driver));
    }
    return List.copyOf(devices);
  }

  private static List<ComputeDevice> rank(String text) {
    List<ComputeDevice> ranked = new ArrayList<>();
    for (ComputeDevice device : ALL) {
      if (device.isUsable() && isNamedBy(device, text)) {
        int place = ranked.size();
        while (text.isEmpty()
            && place > 0
            && ranked.get(place - 1).driver().score() < device.driver().score()) {
          place--;
        }
        ranked.add(place, device);
      }
    }
    return List.copyOf(ranked);
  }

  private static boolean isNamedBy(ComputeDevice device, String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return device.name().toLowerCase(Locale.ROOT).contains(wanted)
        || device.platform().name().toLowerCase(Locale.ROOT).contains(wanted);
  }

  private static String whyNone(String text) {
    if (text.isEmpty() || ALL.isEmpty()) {
      return Drivers.problem();
    }
    StringBuilder reason = new StringBuilder("no usable device matches -D");
    reason.append(Setting.DEVICE.property()).append('=').append(text).append("; there are:");
    for (ComputeDevice device : ALL) {
      reason.append("\n  ").append(device).append(device.isUsable() ? "" : ": " + device.problem());
    }
    return reason.toString();
  }
}
