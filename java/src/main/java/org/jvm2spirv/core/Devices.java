package org.jvm2spirv.core;

import java.util.List;

/** The OpenCL devices of this machine. */
public final class Devices {
  private Devices() {}

  /** Every device of every platform, in the driver's order. Empty where there is no OpenCL. */
  public static List<ComputeDevice> all() { return List.of(); }

  /** The usable devices that {@link Setting#DEVICE} allows, the best first. */
  public static List<ComputeDevice> ranked() { return List.of(); }

  /**
   * The first of {@link #ranked()}.
   *
   * @throws KernelRefusedException if there is none, with the reason
   */
  public static ComputeDevice best() { throw new KernelRefusedException("no OpenCL"); }
}
