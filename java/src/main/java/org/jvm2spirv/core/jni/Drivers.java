package org.jvm2spirv.core.jni;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Every OpenCL platform and device, in the drivers' order. Nothing here throws for lack of them.
 */
public final class Drivers {
  static final String TUNING_PROPERTY = "jvm2spirv.tuning";

  private static Drivers instance;

  private final List<NativePlatform> platforms = new ArrayList<>();
  private final List<NativeDevice> devices = new ArrayList<>();
  private String problem = NativeLibrary.problem();

  private Drivers() {
    if (problem.isEmpty()) {
      for (String[] row : Native.open(System.getProperty(TUNING_PROPERTY, ""))) {
        add(row);
      }
    }
  }

  /** The platforms. */
  public static List<NativePlatform> platforms() {
    return List.copyOf(get().platforms);
  }

  /** The devices of all platforms. */
  public static List<NativeDevice> devices() {
    return List.copyOf(get().devices);
  }

  /** Why no device is usable and what to install; empty if one is. */
  public static String problem() {
    return get().problem;
  }

  /** The text that {@code jvm2spirv devices} prints. */
  public static String describe() {
    return get().platforms.isEmpty() ? problem() + "\n" : Native.describeDevices();
  }

  private static synchronized Drivers get() {
    if (instance == null) {
      instance = new Drivers();
    }
    return instance;
  }

  /** A row is its kind, then keys and values. A device follows its platform. */
  private void add(String[] row) {
    Map<String, String> facts = new HashMap<>();
    for (int i = 1; i < row.length; i += 2) {
      facts.put(row[i], row[i + 1]);
    }
    switch (row[0]) {
      case "platform" ->
          platforms.add(
              new NativePlatform(
                  platforms.size(),
                  facts.get("name"),
                  facts.get("vendor"),
                  facts.get("version"),
                  facts.get("problem")));
      case "device" ->
          devices.add(new NativeDevice(devices.size(), platforms.get(platforms.size() - 1), facts));
      default -> problem = facts.get("problem");
    }
  }
}
