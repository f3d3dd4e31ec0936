package org.jvm2spirv.core.jni;

/**
 * A primitive array in explicit mode: it is uploaded when a device first sees it and after a {@link
 * #put}, and comes back only by {@link #get}.
 */
public final class ResidentArray implements Resident, AutoCloseable {
  private final Object array;
  private final long size;
  private DeviceBuffer buffer;
  private boolean hostIsNewer = true;
  private boolean deviceIsNewer;

  /** Nothing is allocated before the first launch. */
  public ResidentArray(Object array) {
    this.array = array;
    this.size = HostData.sizeOf(array);
  }

  /** Marks the array for upload at the next launch. */
  public synchronized void put() {
    hostIsNewer = true;
  }

  /** Copies the array back now if a launch has written it, and returns the bytes moved. */
  public synchronized long get() {
    if (!deviceIsNewer) {
      return 0;
    }
    buffer.read(0, array, 0, size);
    return size;
  }

  @Override
  public synchronized void bind(NativeLaunch launch, int argument, boolean writes) {
    if (buffer != null && buffer.device() != launch.device()) {
      if (!hostIsNewer) {
        get();
      }
      close();
    }
    if (buffer == null) {
      buffer = new DeviceBuffer(launch.device(), size);
    }
    if (hostIsNewer) {
      long start = System.nanoTime();
      buffer.write(0, array, 0, size);
      launch.countUpload(size, System.nanoTime() - start);
      hostIsNewer = false;
      deviceIsNewer = false;
    }
    deviceIsNewer |= writes;
    launch.setBuffer(argument, buffer);
  }

  @Override
  public void unbind(NativeLaunch launch, boolean writes) {
    // Results wait for get().
  }

  /** Frees the device's copy. The next launch uploads the array again. */
  @Override
  public synchronized void close() {
    if (buffer != null) {
      buffer.close();
    }
    buffer = null;
    hostIsNewer = true;
    deviceIsNewer = false;
  }
}
