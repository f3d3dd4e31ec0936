package com.aparapi.internal.opencl;

/** Says whether the machine has OpenCL. */
public class OpenCLLoader {
  public OpenCLLoader() {}

  /** Whether a driver offers a device. */
  public static boolean isOpenCLAvailable() {
    return !OpenCLPlatform.getPlatforms().isEmpty();
  }
}
