package org.jvm2spirv.core;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.Objects;
import org.jvm2spirv.core.jni.DeviceBuffer;
import org.jvm2spirv.core.jni.HostData;
import org.jvm2spirv.core.jni.HostPages;
import org.jvm2spirv.core.jni.NativeDevice;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Resident;

/**
 * Off-heap bytes that stay on a device between launches. A kernel reaches one as a buffer. Bytes
 * move in blocks of 64 KiB, when one side needs what another has changed; a CPU works in the
 * host's.
 *
 * <p>Offsets are in bytes, checked, and aligned to the type; the byte order is the machine's. Any
 * thread may call any method. While a launch writes the memory, access from the host or from
 * another device is a data race. Use after {@link #close} is an {@link IllegalStateException}, and
 * a memory that is forgotten is freed when it is collected. It works with no native library too.
 */
public final class Memory implements Resident, AutoCloseable {
  private final long size;
  private final ByteBuffer[] chunks;
  private final DeviceCopies copies;
  private final byte[] states;

  /** Null if the memory wraps a buffer. */
  private final HostPages pages;

  /** The wrapped buffer, if it moves on each launch. */
  private final ByteBuffer streamed;

  private final ByteBuffer wrapped;
  private volatile boolean closed;
  private int launches;

  private Memory(long size, HostPages pages, ByteBuffer wrapped, boolean marksChanges) {
    this.size = size;
    this.pages = pages;
    this.wrapped = wrapped;
    streamed = marksChanges ? null : wrapped;
    chunks = pages != null ? pages.chunks() : split(wrapped);
    copies = new DeviceCopies(chunks, size);
    states = copies.states;
  }

  /** New memory, full of zeros. */
  public static Memory allocate(long size) {
    if (size < 0) {
      throw new IllegalArgumentException("the size is negative: " + size);
    }
    return new Memory(size, new HostPages(size), null, false);
  }

  /**
   * The remaining bytes of a buffer, which has a kernel's results as soon as the launch returns.
   * They move to the device on each launch or, with {@code marksChanges}, only after an accessor or
   * {@link #markChanged} has changed them.
   */
  public static Memory wrap(ByteBuffer buffer, boolean marksChanges) {
    if (!buffer.isDirect() && buffer.isReadOnly()) {
      throw new IllegalArgumentException("a read-only buffer must be direct");
    }
    Memory memory = new Memory(buffer.remaining(), null, buffer.slice(), marksChanges);
    memory.markChanged();
    return memory;
  }

  /** The size in bytes. */
  public long size() {
    return size;
  }

  /** Whether it is closed. */
  public boolean isClosed() {
    return closed;
  }

  /** Says that the wrapped buffer was changed other than through this object. */
  public synchronized void markChanged() {
    checkRange(0, size);
    copies.claimForHost(0, size, false);
  }

  /** Makes bulk copies go straight to this device, without passing through the host's pages. */
  public synchronized void prefer(NativeDevice device) {
    checkRange(0, size);
    if (wrapped == null && !device.sharesMemory()) {
      copies.claimForDevice(device, 0, 0, false);
    }
  }

  /** Reads a byte. */
  public byte getByte(long offset) {
    return readable(offset, Byte.BYTES).get(within(offset));
  }

  /** Writes a byte. */
  public void putByte(long offset, byte value) {
    writable(offset, Byte.BYTES).put(within(offset), value);
  }

  /** Reads a char. */
  public char getChar(long offset) {
    return readable(offset, Character.BYTES).getChar(within(offset));
  }

  /** Writes a char. */
  public void putChar(long offset, char value) {
    writable(offset, Character.BYTES).putChar(within(offset), value);
  }

  /** Reads a short. */
  public short getShort(long offset) {
    return readable(offset, Short.BYTES).getShort(within(offset));
  }

  /** Writes a short. */
  public void putShort(long offset, short value) {
    writable(offset, Short.BYTES).putShort(within(offset), value);
  }

  /** Reads an int. */
  public int getInt(long offset) {
    return readable(offset, Integer.BYTES).getInt(within(offset));
  }

  /** Writes an int. */
  public void putInt(long offset, int value) {
    writable(offset, Integer.BYTES).putInt(within(offset), value);
  }

  /** Reads a long. */
  public long getLong(long offset) {
    return readable(offset, Long.BYTES).getLong(within(offset));
  }

  /** Writes a long. */
  public void putLong(long offset, long value) {
    writable(offset, Long.BYTES).putLong(within(offset), value);
  }

  /** Reads a float. */
  public float getFloat(long offset) {
    return readable(offset, Float.BYTES).getFloat(within(offset));
  }

  /** Writes a float. */
  public void putFloat(long offset, float value) {
    writable(offset, Float.BYTES).putFloat(within(offset), value);
  }

  /** Reads a double. */
  public double getDouble(long offset) {
    return readable(offset, Double.BYTES).getDouble(within(offset));
  }

  /** Writes a double. */
  public void putDouble(long offset, double value) {
    writable(offset, Double.BYTES).putDouble(within(offset), value);
  }

  /** Stores the value atomically if {@code expected} is there, and returns what was there. */
  public int compareAndExchangeInt(long offset, int expected, int value) {
    return BufferAtomics.compareAndExchange(
        writable(offset, Integer.BYTES), within(offset), expected, value);
  }

  /** Stores the value atomically if {@code expected} is there, and returns what was there. */
  public long compareAndExchangeLong(long offset, long expected, long value) {
    return BufferAtomics.compareAndExchange(
        writable(offset, Long.BYTES), within(offset), expected, value);
  }

  /** Copies elements of a primitive array in. */
  public void copyFrom(long offset, Object array, int index, int count) {
    copyArray(true, offset, array, index, count);
  }

  /** Copies the remaining elements of any NIO buffer in, and advances its position. */
  public void copyFrom(long offset, Buffer source) {
    copyBuffer(true, offset, source);
  }

  /** Copies elements out to a primitive array. Only they are read from a device. */
  public void copyTo(long offset, Object array, int index, int count) {
    copyArray(false, offset, array, index, count);
  }

  /** Fills the remaining elements of any NIO buffer, and advances its position. */
  public void copyTo(long offset, Buffer target) {
    if (target.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    copyBuffer(false, offset, target);
  }

  /** Copies bytes, on the device if either memory is at home on one. The ranges may overlap. */
  public void copyTo(long offset, Memory target, long targetOffset, long length) {
    checkRange(offset, length);
    target.checkRange(targetOffset, length);
    NativeDevice device = target.home() != null ? target.home() : home();
    if (device != null && wrapped == null && target.wrapped == null) {
      DeviceBuffer from = current(device, offset, length);
      from.copyTo(offset, target.toOverwrite(device, targetOffset, length), targetOffset, length);
      return;
    }
    boolean backwards = target == this && targetOffset > offset;
    for (long done = 0; done < length; ) {
      long at = backwards ? length - done - 1 : done;
      long room = Math.min(room(offset + at, backwards), room(targetOffset + at, backwards));
      int piece = (int) Math.min(length - done, room);
      at = backwards ? at + 1 - piece : at;
      ByteBuffer from = readWindow(offset + at, piece);
      target.writeWindow(targetOffset + at, piece).put(from);
      done += piece;
    }
  }

  /** The longest window at this offset: windows do not cross a multiple of 2^30. */
  public int windowLength(long offset) {
    return (int) Math.min(size - offset, room(offset, false));
  }

  /** A view of current bytes, in native order, for reading until the next launch. */
  public synchronized ByteBuffer readWindow(long offset, int length) {
    checkRange(offset, length);
    copies.fetch(offset, offset + length);
    return window(offset, length);
  }

  /** A view of bytes that the caller overwrites, all of them, before the next launch. */
  public synchronized ByteBuffer writeWindow(long offset, int length) {
    checkRange(offset, length);
    copies.claimForHost(offset, offset + length, true);
    return window(offset, length);
  }

  @Override
  public synchronized void bind(NativeLaunch launch, int argument, boolean writes) {
    checkRange(0, size);
    if (writes && chunks[0].isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    if (!passesHostBytes(launch.device())) {
      long start = System.nanoTime();
      long missing = copies.bytesMissingOn(launch.device());
      if (streamed != null) {
        markChanged();
        missing = size;
      }
      launch.setBuffer(argument, copies.send(launch.device(), 0, size));
      launch.countUpload(missing, missing == 0 ? 0 : System.nanoTime() - start);
    } else {
      copies.fetch(0, size);
      launch.setBytes(argument, wrapped != null ? wrapped : chunks[0], size);
    }
    launches++;
  }

  @Override
  public synchronized void unbind(NativeLaunch launch, boolean writes) {
    launches--;
    if (writes && passesHostBytes(launch.device()) && !closed) {
      copies.claimForHost(0, size, false);
    } else if (writes && !closed) {
      copies.claimForDevice(launch.device(), 0, size, true);
      if (wrapped != null) {
        copies.fetch(0, size);
      }
    }
    freeIfUnused();
  }

  /** Frees the memory, once the launches that use it have ended. A wrapped buffer is left alone. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      Arrays.fill(states, DeviceCopies.STALE);
      freeIfUnused();
    }
  }

  private void freeIfUnused() {
    if (closed && launches == 0) {
      copies.close();
      if (pages != null) {
        pages.discard();
      }
    }
  }

  private boolean passesHostBytes(NativeDevice device) {
    return chunks[0].isDirect() && (device.sharesMemory() || streamed != null);
  }

  private ByteBuffer readable(long offset, int bytes) {
    if (stateAt(offset, bytes) == DeviceCopies.STALE) {
      readWindow(offset, bytes);
    }
    VarHandle.acquireFence();
    return chunks[(int) (offset >>> HostPages.CHUNK_BITS)];
  }

  private ByteBuffer writable(long offset, int bytes) {
    if (stateAt(offset, bytes) != DeviceCopies.CHANGED) {
      claim(offset, bytes);
    }
    VarHandle.acquireFence();
    return chunks[(int) (offset >>> HostPages.CHUNK_BITS)];
  }

  private synchronized void claim(long offset, int bytes) {
    checkRange(offset, bytes);
    copies.claimForHost(offset, offset + bytes, false);
  }

  private byte stateAt(long offset, int bytes) {
    Objects.checkIndex(offset, size - bytes + 1);
    if ((offset & (bytes - 1)) != 0) {
      throw new IllegalArgumentException("offset " + offset + " is not a multiple of " + bytes);
    }
    return states[(int) (offset >>> DeviceCopies.BLOCK_BITS)];
  }

  private void copyArray(boolean in, long offset, Object array, int index, int count) {
    Objects.checkFromIndexSize(index, count, Array.getLength(array));
    long width = HostData.elementSize(array);
    if (copiedWithDevice(in, offset, array, index * width, count * width)) {
      return;
    }
    if (!(array instanceof boolean[] flags)) {
      copyOnHost(in, offset, Elements.wrap(array, index, count));
      return;
    }
    for (int i = 0; i < count; i++) {
      if (in) {
        putByte(offset + i, (byte) (flags[index + i] ? 1 : 0));
      } else {
        flags[index + i] = getByte(offset + i) != 0;
      }
    }
  }

  private void copyBuffer(boolean in, long offset, Buffer buffer) {
    if (buffer.hasArray()) {
      int index = buffer.arrayOffset() + buffer.position();
      copyArray(in, offset, buffer.array(), index, buffer.remaining());
    } else if (!(buffer instanceof ByteBuffer && buffer.isDirect())
        || !copiedWithDevice(in, offset, buffer, buffer.position(), buffer.remaining())) {
      copyOnHost(in, offset, buffer.slice());
    }
    buffer.position(buffer.limit());
  }

  private synchronized boolean copiedWithDevice(
      boolean in, long offset, Object data, long dataOffset, long length) {
    checkRange(offset, length);
    if (in && wrapped == null && home() != null) {
      toOverwrite(home(), offset, length).write(offset, data, dataOffset, length);
      return true;
    }
    if (!in && copies.hostLacksAnyOf(offset, offset + length)) {
      current(home(), offset, length).read(offset, data, dataOffset, length);
      return true;
    }
    return false;
  }

  private void copyOnHost(boolean in, long offset, Buffer elements) {
    int width = Elements.size(elements);
    checkRange(offset, (long) elements.remaining() * width);
    if (offset % width != 0) {
      throw new IllegalArgumentException("offset " + offset + " is not a multiple of " + width);
    }
    for (long at = offset; elements.hasRemaining(); at += windowLength(at)) {
      int count = Math.min(elements.remaining(), windowLength(at) / width);
      Buffer part = elements.slice(elements.position(), count);
      if (in) {
        Elements.copy(part, Elements.view(writeWindow(at, count * width), part));
      } else {
        Elements.copy(Elements.view(readWindow(at, count * width), part), part);
      }
      elements.position(elements.position() + count);
    }
  }

  private synchronized NativeDevice home() {
    return copies.home();
  }

  private synchronized DeviceBuffer current(NativeDevice device, long offset, long length) {
    checkRange(offset, length);
    return copies.send(device, offset, offset + length);
  }

  private synchronized DeviceBuffer toOverwrite(NativeDevice device, long offset, long length) {
    checkRange(offset, length);
    return copies.claimForDevice(device, offset, offset + length, true);
  }

  private ByteBuffer window(long offset, int length) {
    return length == 0
        ? ByteBuffer.allocate(0)
        : chunks[(int) (offset >>> HostPages.CHUNK_BITS)]
            .slice(within(offset), length)
            .order(ByteOrder.nativeOrder());
  }

  private void checkRange(long offset, long length) {
    if (closed) {
      throw new IllegalStateException("the memory is closed");
    }
    Objects.checkFromIndexSize(offset, length, size);
  }

  /** The bytes of a chunk from this one to its end, or back to its start. */
  private static int room(long offset, boolean backwards) {
    return backwards ? within(offset) + 1 : HostPages.CHUNK - within(offset);
  }

  private static int within(long offset) {
    return (int) offset & (HostPages.CHUNK - 1);
  }

  private static ByteBuffer[] split(ByteBuffer buffer) {
    ByteBuffer[] chunks = new ByteBuffer[buffer.capacity() / HostPages.CHUNK + 1];
    for (int i = 0; i < chunks.length; i++) {
      int start = i * HostPages.CHUNK;
      int length = Math.min(HostPages.CHUNK, buffer.capacity() - start);
      chunks[i] = buffer.slice(start, length).order(ByteOrder.nativeOrder());
    }
    return chunks;
  }
}
