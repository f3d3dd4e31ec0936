package org.jvm2spirv.core;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jvm2spirv.core.jni.DeviceBuffer;
import org.jvm2spirv.core.jni.HostPages;
import org.jvm2spirv.core.jni.NativeDevice;

/**
 * The copies of one {@link Memory} on devices that have their own memory, and which blocks of each
 * are current. Whatever the host lacks, the {@code home} copy has. The memory's lock guards all of
 * it, but {@link #states} may be read without.
 */
final class DeviceCopies {
  static final int BLOCK_BITS = 16;

  /** The host's block is out of date, or the memory is closed. */
  static final byte STALE = 0;

  /** The host may read the block, and must report a write. */
  static final byte SHARED = 1;

  /** Only the host's block is current. */
  static final byte CHANGED = 2;

  private static final class Copy {
    final DeviceBuffer buffer;
    final BitSet stale;

    Copy(DeviceBuffer buffer, BitSet stale) {
      this.buffer = buffer;
      this.stale = stale;
    }
  }

  final byte[] states;
  private final ByteBuffer[] chunks;
  private final long size;
  private final List<Copy> copies = new ArrayList<>(1);

  /** The blocks that may be other than zero, which a new device buffer is. */
  private final BitSet touched = new BitSet();

  private Copy home;

  // These two keep a repeated launch from costing time for each block.
  private boolean allAtHome;
  private boolean allOnHost;

  DeviceCopies(ByteBuffer[] chunks, long size) {
    this.chunks = chunks;
    this.size = size;
    states = new byte[blockAfter(size)];
    Arrays.fill(states, SHARED);
  }

  /** The device that bulk copies go to, or null for the host. */
  NativeDevice home() {
    return home == null ? null : home.buffer.device();
  }

  boolean hostLacksAnyOf(long from, long to) {
    for (int block = blockOf(from); home != null && block < blockAfter(to); block++) {
      if (states[block] == STALE) {
        return true;
      }
    }
    return false;
  }

  /** Makes the host's bytes current. */
  void fetch(long from, long to) {
    int end = blockAfter(to);
    for (int block = blockOf(from); home != null && block < end; block++) {
      int start = block;
      while (block < end && states[block] == STALE) {
        block++;
      }
      if (block > start) {
        transfer(home, false, start, block);
        allAtHome = false;
        VarHandle.releaseFence();
        Arrays.fill(states, start, block, SHARED);
      }
    }
  }

  /** Lets the host write these bytes. It need not have those that it overwrites. */
  void claimForHost(long from, long to, boolean overwrites) {
    if (allOnHost || from == to) {
      return;
    }
    fetch(from, overwrites ? Math.min(to, offsetOf(blockAfter(from))) : to);
    if (to < size) {
      fetch(offsetOf(blockOf(to)), to);
    }
    for (Copy copy : copies) {
      copy.stale.set(blockOf(from), blockAfter(to));
    }
    mark(from, to, CHANGED);
    allOnHost = from == 0 && to == size;
    allAtHome = false;
  }

  /** The device's buffer, with these bytes current. */
  DeviceBuffer send(NativeDevice device, long from, long to) {
    Copy copy = copyOn(device);
    int end = blockAfter(to);
    for (int start = copy.stale.nextSetBit(blockOf(from));
        start >= 0 && start < end;
        start = copy.stale.nextSetBit(start)) {
      int stop = Math.min(end, copy.stale.nextClearBit(start));
      fetch(offsetOf(start), offsetOf(stop));
      transfer(copy, true, start, stop);
      Arrays.fill(states, start, stop, SHARED);
      copy.stale.clear(start, stop);
      allOnHost = false;
    }
    return copy.buffer;
  }

  /** The bytes that sending everything would move. */
  long bytesMissingOn(NativeDevice device) {
    BitSet stale = copyOn(device).stale;
    long unused = stale.length() == states.length ? offsetOf(states.length) - size : 0;
    return stale.isEmpty() ? 0 : offsetOf(stale.cardinality()) - unused;
  }

  /** Makes the device the home, and gives its buffer, which alone will have these bytes. */
  DeviceBuffer claimForDevice(NativeDevice device, long from, long to, boolean overwrites) {
    Copy copy = copyOn(device);
    if (copy == home && allAtHome) {
      return copy.buffer;
    }
    if (copy != home && hostLacksAnyOf(0, size)) {
      send(device, 0, size);
    }
    home = copy;
    if (from == to) {
      return copy.buffer;
    }
    send(device, from, overwrites ? Math.min(to, offsetOf(blockAfter(from))) : to);
    if (to < size) {
      send(device, offsetOf(blockOf(to)), to);
    }
    for (Copy other : copies) {
      other.stale.set(blockOf(from), blockAfter(to), other != copy);
    }
    mark(from, to, STALE);
    allAtHome = from == 0 && to == size;
    allOnHost = false;
    return copy.buffer;
  }

  void close() {
    for (Copy copy : copies) {
      copy.buffer.close();
    }
    copies.clear();
    home = null;
  }

  private void mark(long from, long to, byte state) {
    touched.set(blockOf(from), blockAfter(to));
    Arrays.fill(states, blockOf(from), blockAfter(to), state);
  }

  private Copy copyOn(NativeDevice device) {
    for (int i = 0; i < copies.size(); i++) {
      if (copies.get(i).buffer.device() == device) {
        return copies.get(i);
      }
    }
    Copy copy = new Copy(new DeviceBuffer(device, size), (BitSet) touched.clone());
    copies.add(copy);
    return copy;
  }

  private void transfer(Copy copy, boolean upload, int firstBlock, int endBlock) {
    long end = Math.min(size, offsetOf(endBlock));
    for (long at = offsetOf(firstBlock); at < end; ) {
      ByteBuffer chunk = chunks[(int) (at / HostPages.CHUNK)];
      long within = at % HostPages.CHUNK;
      long length = Math.min(end - at, HostPages.CHUNK - within);
      Object data = chunk.isDirect() ? chunk : chunk.array();
      long dataOffset = chunk.isDirect() ? within : chunk.arrayOffset() + within;
      if (upload) {
        copy.buffer.write(at, data, dataOffset, length);
      } else {
        copy.buffer.read(at, data, dataOffset, length);
      }
      at += length;
    }
  }

  private static int blockOf(long offset) {
    return (int) (offset >>> BLOCK_BITS);
  }

  /** The first block that starts at or after this offset. */
  private static int blockAfter(long offset) {
    return blockOf(offset + (1 << BLOCK_BITS) - 1);
  }

  private static long offsetOf(int block) {
    return (long) block << BLOCK_BITS;
  }
}
