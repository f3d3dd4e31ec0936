package org.jvm2spirv.core;

import org.jvm2spirv.core.jni.Drivers;

/** What {@code java -jar jvm2spirv.jar} runs. */
public final class Main {
  private static final String USAGE =
      """
      usage: java -jar jvm2spirv.jar devices
        devices  list each OpenCL platform and device, and say why one is not usable
      """;

  private Main() {}

  /** Runs the one subcommand. As for the command, the status is 1 if no device is usable. */
  public static void main(String[] arguments) {
    String command = arguments.length == 1 ? arguments[0] : "";
    switch (command) {
      case "devices" -> {
        System.out.print(Drivers.describe());
        if (!Drivers.problem().isEmpty()) {
          System.exit(1);
        }
      }
      case "--help", "-h" -> System.out.print(USAGE);
      default -> {
        System.err.print(USAGE);
        System.exit(2);
      }
    }
  }
}
