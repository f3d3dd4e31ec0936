package com.aparapi.internal.core;

import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.opencl.OpenCLPlatform;
import java.util.ArrayList;
import java.util.List;
import org.jvm2spirv.core.ComputeDevice;
import org.jvm2spirv.core.Devices;
import org.jvm2spirv.core.KernelRefusedException;

/** Converts between the core's devices and Aparapi's. An id is the core's index plus 1. */
public final class CoreDevices {
  private CoreDevices() {}

  /** Fresh objects for every platform and device; the devices have been configured. */
  public static List<OpenCLPlatform> listPlatforms() {
    List<OpenCLPlatform> platforms = new ArrayList<>();
    int lastIndex = -1;
    for (ComputeDevice device : Devices.all()) {
      ComputeDevice.Platform owner = device.platform();
      if (owner.index() != lastIndex) {
        lastIndex = owner.index();
        platforms.add(
            new OpenCLPlatform(lastIndex + 1L, owner.version(), owner.vendor(), owner.name()));
      }
      OpenCLPlatform platform = platforms.get(platforms.size() - 1);
      platform.addOpenCLDevice(describe(device, platform));
    }
    return platforms;
  }

  /** The core's device, or a refusal for one that the program made up. */
  public static ComputeDevice resolve(Device device) {
    List<ComputeDevice> all = Devices.all();
    long id = device.getDeviceId();
    if (id < 1 || id > all.size()) {
      throw new KernelRefusedException("no OpenCL driver has a device with the id " + id);
    }
    return all.get((int) id - 1);
  }

  /** The place of the device among those that kernels may use, from 0; -1 if it is not one. */
  public static int rank(Device device) {
    List<ComputeDevice> ranked = Devices.ranked();
    for (int rank = 0; rank < ranked.size(); rank++) {
      if (ranked.get(rank).index() + 1 == device.getDeviceId()) {
        return rank;
      }
    }
    return -1;
  }

  /** The devices of a type that kernels may use, the best first. */
  public static List<OpenCLDevice> usable(Device.TYPE type) {
    List<OpenCLDevice> listed = OpenCLDevice.listDevices(type);
    List<OpenCLDevice> usable = new ArrayList<>();
    for (ComputeDevice ranked : Devices.ranked()) {
      for (OpenCLDevice device : listed) {
        if (device.getDeviceId() == ranked.index() + 1) {
          usable.add(device);
        }
      }
    }
    return usable;
  }

  private static OpenCLDevice describe(ComputeDevice source, OpenCLPlatform platform) {
    Device.TYPE type =
        source.type() == ComputeDevice.Type.GPU
            ? Device.TYPE.GPU
            : source.type() == ComputeDevice.Type.CPU ? Device.TYPE.CPU : Device.TYPE.ACC;
    OpenCLDevice device = new OpenCLDevice(platform, source.index() + 1L, type);
    device.setName(source.name());
    device.setMaxComputeUnits(source.computeUnits());
    device.setMaxWorkGroupSize(source.maxGroupSize());
    device.setMaxWorkItemDimensions(3);
    for (int dimension = 0; dimension < 3; dimension++) {
      device.setMaxWorkItemSize(dimension, source.maxItemSize(dimension));
    }
    device.setLocalMemSize(source.localMemoryBytes());
    device.setGlobalMemSize(source.globalMemoryBytes());
    device.setMaxMemAllocSize(source.maxAllocationBytes());
    device.configure();
    return device;
  }
}
