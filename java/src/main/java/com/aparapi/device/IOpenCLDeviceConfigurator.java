package com.aparapi.device;

/** Adjusts each OpenCL device when it is listed. See {@link OpenCLDevice#setConfigurator}. */
public interface IOpenCLDeviceConfigurator {
  void configure(OpenCLDevice device);
}
