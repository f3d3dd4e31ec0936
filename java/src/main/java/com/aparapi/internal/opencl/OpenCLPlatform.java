package com.aparapi.internal.opencl;

import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.core.CoreDevices;
import java.util.ArrayList;
import java.util.List;

/** An OpenCL driver and its devices. */
public class OpenCLPlatform {
  private static volatile List<OpenCLPlatform> listed;

  private final long id;
  private final String version;
  private final String vendor;
  private final String name;
  private final List<OpenCLDevice> devices = new ArrayList<>();

  /** A platform with no devices, on which to call {@link #getOpenCLPlatforms}. */
  public OpenCLPlatform() {
    this(0, null, null, null);
  }

  public OpenCLPlatform(long id, String version, String vendor, String name) {
    this.id = id;
    this.version = version;
    this.vendor = vendor;
    this.name = name;
  }

  /** Lists the platforms with fresh device objects, which later listings then return too. */
  public static List<OpenCLPlatform> getUncachedOpenCLPlatforms() {
    List<OpenCLPlatform> fresh = CoreDevices.listPlatforms();
    listed = fresh;
    return fresh;
  }

  /** The older name of {@link #getOpenCLPlatforms}. */
  public static synchronized List<OpenCLPlatform> getPlatforms() {
    return listed == null ? getUncachedOpenCLPlatforms() : listed;
  }

  /** The machine's platforms; none if it has no OpenCL. */
  public List<OpenCLPlatform> getOpenCLPlatforms() {
    return getPlatforms();
  }

  public List<OpenCLDevice> getOpenCLDevices() {
    return devices;
  }

  /** The older name of {@link #getOpenCLDevices}. */
  public List<OpenCLDevice> getDevices() {
    return getOpenCLDevices();
  }

  public void addOpenCLDevice(OpenCLDevice device) {
    devices.add(device);
  }

  public String getName() {
    return name;
  }

  public String getVersion() {
    return version;
  }

  public String getVendor() {
    return vendor;
  }

  @Override
  public String toString() {
    return "PlatformId " + id + "\nName:" + name + "\nVersion:" + version;
  }
}
