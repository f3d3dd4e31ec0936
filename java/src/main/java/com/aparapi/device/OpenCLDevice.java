package com.aparapi.device;

import com.aparapi.internal.opencl.OpenCLPlatform;
import com.aparapi.opencl.OpenCL;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A device of an OpenCL platform. */
public class OpenCLDevice extends Device implements Comparable<Device> {
  /** Picks a device, or passes by returning null. */
  public interface DeviceSelector {
    OpenCLDevice select(OpenCLDevice device);
  }

  /** Picks the better of two devices. */
  public interface DeviceComparitor {
    OpenCLDevice select(OpenCLDevice first, OpenCLDevice second);
  }

  private static volatile IOpenCLDeviceConfigurator configurator;

  private final OpenCLPlatform platform;
  private final long id;
  private final AtomicBoolean configuring = new AtomicBoolean();
  private String name;
  private int maxComputeUnits;
  private long localMemSize;
  private long globalMemSize;
  private long maxMemAllocSize;
  private volatile boolean sharedMemory = true;

  public OpenCLDevice(OpenCLPlatform platform, long id, TYPE type) {
    this.platform = platform;
    this.id = id;
    this.type = type;
  }

  /** Sets what {@link #configure} calls, for devices that are listed from now on. */
  public static void setConfigurator(IOpenCLDeviceConfigurator configurator) {
    OpenCLDevice.configurator = configurator;
  }

  /** The devices of a type, or all for null, whether or not they can run Java kernels. */
  public static List<OpenCLDevice> listDevices(TYPE type) {
    List<OpenCLDevice> devices = new ArrayList<>();
    for (OpenCLPlatform platform : new OpenCLPlatform().getOpenCLPlatforms()) {
      for (OpenCLDevice device : platform.getOpenCLDevices()) {
        if (type == null || device.getType() == type) {
          devices.add(device);
        }
      }
    }
    return devices;
  }

  /** The selector's first answer that is not null, or null. */
  public static OpenCLDevice select(DeviceSelector selector) {
    for (OpenCLDevice device : listDevices(null)) {
      OpenCLDevice selected = selector.select(device);
      if (selected != null) {
        return selected;
      }
    }
    return null;
  }

  public static OpenCLDevice select(DeviceComparitor comparitor) {
    return select(comparitor, null);
  }

  /** The best device of the type, or null if there is none. */
  public static OpenCLDevice select(DeviceComparitor comparitor, TYPE type) {
    OpenCLDevice best = null;
    for (OpenCLDevice device : listDevices(type)) {
      best = best == null ? device : comparitor.select(best, device);
    }
    return best;
  }

  /** Calls the configurator, unless this call comes from it. */
  public void configure() {
    IOpenCLDeviceConfigurator current = configurator;
    if (current != null && configuring.compareAndSet(false, true)) {
      try {
        current.configure(this);
      } finally {
        configuring.set(false);
      }
    }
  }

  /** Implements the interface with the OpenCL C that its annotations hold or name. */
  public <T extends OpenCL<T>> T bind(Class<T> type) {
    return bind(type, (String) null);
  }

  /** Implements the interface with the OpenCL C that the stream holds, in UTF-8, and closes it. */
  public <T extends OpenCL<T>> T bind(Class<T> type, InputStream source) {
    return bind(type, BoundSource.read(source));
  }

  /** Implements each method of the interface with the kernel of its name in the source. */
  public <T extends OpenCL<T>> T bind(Class<T> type, String source) {
    return BoundProgram.bind(this, type, source);
  }

  public OpenCLPlatform getOpenCLPlatform() {
    return platform;
  }

  @Override
  public long getDeviceId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public int getMaxComputeUnits() {
    return maxComputeUnits;
  }

  public void setMaxComputeUnits(int units) {
    maxComputeUnits = units;
  }

  public long getLocalMemSize() {
    return localMemSize;
  }

  public void setLocalMemSize(long bytes) {
    localMemSize = bytes;
  }

  public long getGlobalMemSize() {
    return globalMemSize;
  }

  public void setGlobalMemSize(long bytes) {
    globalMemSize = bytes;
  }

  public long getMaxMemAllocSize() {
    return maxMemAllocSize;
  }

  public void setMaxMemAllocSize(long bytes) {
    maxMemAllocSize = bytes;
  }

  public void setMaxWorkItemSize(int dimension, int size) {
    maxWorkItemSize[dimension] = size;
  }

  public boolean isSharedMemory() {
    return sharedMemory;
  }

  /** With false, arrays are copied even to a device that could work in them. */
  public void setSharedMemory(boolean sharedMemory) {
    this.sharedMemory = sharedMemory;
  }

  /** The first word of the platform's name and the type, such as {@code NVIDIA<GPU>}. */
  @Override
  public String getShortDescription() {
    String maker = platform == null || platform.getName() == null ? "OpenCL" : platform.getName();
    return maker.strip().split("[ (]")[0] + "<" + type + ">";
  }

  @Override
  public String toString() {
    return String.format(
        "Device %d%n  name = %s%n  vendor = %s%n  type:%s%n  maxComputeUnits=%d%n"
            + "  maxWorkItemDimensions=%d%n  maxWorkItemSizes={%d, %d, %d}%n"
            + "  maxWorkGroupSize=%d%n  globalMemSize=%d%n  localMemSize=%d",
        id,
        name,
        platform == null ? null : platform.getVendor(),
        type,
        maxComputeUnits,
        maxWorkItemDimensions,
        maxWorkItemSize[0],
        maxWorkItemSize[1],
        maxWorkItemSize[2],
        maxWorkGroupSize,
        globalMemSize,
        localMemSize);
  }
}
