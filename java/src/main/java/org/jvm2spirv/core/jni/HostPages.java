package org.jvm2spirv.core.jni;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Zeroed off-heap bytes of any size, as direct buffers of {@link #CHUNK} bytes. With the native
 * library they are contiguous and take memory only once they are touched. The addresses stay valid
 * while any view is reachable, so that an access which races with {@link #discard} is harmless.
 */
public final class HostPages {
  /** The logarithm of {@link #CHUNK}. */
  public static final int CHUNK_BITS = 30;

  /** The size of each buffer but the last. */
  public static final int CHUNK = 1 << CHUNK_BITS;

  /** Below this a mapping costs more than the JDK's direct buffers, which count against a limit. */
  private static final int SMALL = 64 << 10;

  private static final int ALIGNMENT = 128;

  /** The collector does not see these pages, so it is asked to run after this many new bytes. */
  private static final long BYTES_BETWEEN_COLLECTIONS =
      Math.max(1L << 30, Runtime.getRuntime().maxMemory() / 2);

  private static final AtomicLong SINCE_COLLECTION = new AtomicLong();

  private final ByteBuffer[] chunks;
  private final long size;
  private final boolean mapped;

  /**
   * Allocates the bytes.
   *
   * @throws OutOfMemoryError if there is no room
   */
  public HostPages(long size) {
    this.size = size;
    mapped = size >= SMALL && NativeLibrary.isAvailable();
    chunks = mapped ? map(size) : allocateDirect(size);
    for (ByteBuffer chunk : chunks) {
      chunk.order(ByteOrder.nativeOrder());
    }
  }

  /** The buffers, in native order. Callers use absolute access only. */
  public ByteBuffer[] chunks() {
    return chunks.clone();
  }

  /** Gives the memory back now, where that is possible. */
  public void discard() {
    if (mapped) {
      Native.discardPages(chunks[0], size);
      SINCE_COLLECTION.set(Math.max(0, SINCE_COLLECTION.get() - size));
    }
  }

  private static ByteBuffer[] map(long size) {
    if (SINCE_COLLECTION.getAndAdd(size) > BYTES_BETWEEN_COLLECTIONS) {
      SINCE_COLLECTION.set(size);
      System.gc();
    }
    return Native.mapPages(size, CHUNK);
  }

  private static ByteBuffer[] allocateDirect(long size) {
    if (size / CHUNK >= Short.MAX_VALUE) {
      throw new OutOfMemoryError("cannot allocate " + size + " bytes off the heap");
    }
    ByteBuffer[] chunks = new ByteBuffer[(int) Math.max(1, (size + CHUNK - 1) / CHUNK)];
    for (int i = 0; i < chunks.length; i++) {
      int length = (int) Math.min(CHUNK, size - (long) i * CHUNK);
      chunks[i] =
          ByteBuffer.allocateDirect(length + 2 * ALIGNMENT)
              .alignedSlice(ALIGNMENT)
              .slice(0, length);
    }
    return chunks;
  }
}
