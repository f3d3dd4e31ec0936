package org.jvm2spirv.core.jni;

import java.lang.ref.Reference;
import java.util.Objects;

/** Zeroed bytes on one device. Offsets and sizes are in bytes, and every call waits for its end. */
public final class DeviceBuffer implements AutoCloseable {
  private final NativeDevice device;
  private final long size;
  private final long handle;

  /**
   * Allocates the buffer. If the device is full, forgotten buffers are freed first.
   *
   * @throws LimitException if the device takes no buffer of this size
   */
  public DeviceBuffer(NativeDevice device, long size) {
    if (size < 0) {
      throw new IllegalArgumentException("negative size " + size);
    }
    this.device = device;
    this.size = size;
    this.handle = allocate();
  }

  /** Its device. */
  public NativeDevice device() {
    return device;
  }

  /** Its size. */
  public long size() {
    return size;
  }

  /** Uploads whole elements of a primitive array, or bytes of a direct byte buffer. */
  public void write(long offset, Object data, long dataOffset, long length) {
    transfer(true, offset, data, dataOffset, length);
  }

  /** Downloads into whole elements of a primitive array, or bytes of a direct byte buffer. */
  public void read(long offset, Object data, long dataOffset, long length) {
    transfer(false, offset, data, dataOffset, length);
  }

  /** Copies to a buffer on the same device. The ranges may overlap. */
  public void copyTo(long offset, DeviceBuffer target, long targetOffset, long length) {
    Objects.checkFromIndexSize(offset, length, size);
    Objects.checkFromIndexSize(targetOffset, length, target.size);
    if (target.device != device) {
      throw new IllegalArgumentException("the buffers are on different devices");
    }
    try {
      Native.copyBuffer(handle, offset, target.handle, targetOffset, length);
    } finally {
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(target);
    }
  }

  /** Frees it once the calls in progress have ended. A later use is an exception. */
  @Override
  public void close() {
    Native.release(handle);
  }

  long handle() {
    return handle;
  }

  private long allocate() {
    try {
      return Native.createBuffer(this, device.index(), size);
    } catch (DriverException e) {
      if (!e.isOutOfMemory()) {
        throw e;
      }
      NativeLibrary.reclaim();
      return Native.createBuffer(this, device.index(), size);
    }
  }

  private void transfer(boolean upload, long offset, Object data, long dataOffset, long length) {
    Objects.checkFromIndexSize(offset, length, size);
    Objects.checkFromIndexSize(dataOffset, length, HostData.sizeOf(data));
    if ((dataOffset | length) % HostData.elementSize(data) != 0) {
      throw new IllegalArgumentException("a transfer must move whole elements");
    }
    try {
      Native.transfer(handle, upload, offset, data, HostData.typeOf(data), dataOffset, length);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
