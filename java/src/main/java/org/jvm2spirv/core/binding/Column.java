package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.jni.HostPages;
import org.jvm2spirv.core.tables.Blocks;

/** An off-heap buffer whose elements are gathered from Java objects and scattered back to them. */
abstract class Column {
  private static final int SLACK_BYTES = 64 << 10;

  private final int width;
  private Memory memory;
  private ByteBuffer[] windows;

  /** Whether the buffer has what the last gather or scatter left. */
  private boolean filled;

  Column(int width) {
    this.width = width;
  }

  /** The number of elements that come from Java objects. */
  abstract long count();

  /** Readies a gather, and says whether it has anything to do. */
  abstract boolean needsGather();

  /** Fills {@code out}, whose index 0 is the element {@code from}. */
  abstract void gather(long from, long to, ByteBuffer out);

  /** Readies a scatter after a launch that writes the column, and says whether it is needed. */
  abstract boolean needsScatter();

  /** Copies back from {@code in}, whose index 0 is the element {@code from}. */
  abstract void scatter(long from, long to, ByteBuffer in);

  /** A power of two, so that no block crosses from one window into the next. */
  int blockSize() {
    return Blocks.ROWS;
  }

  /** Gathers columns of one length in one pass, so that each object is fetched from memory once. */
  static void gatherAll(List<? extends Column> columns) {
    for (Column column : columns) {
      column.openToWrite();
    }
    copyAll(columns, true);
    for (Column column : columns) {
      column.filled = true;
    }
  }

  /** Scatters columns of one length in one pass. */
  static void scatterAll(List<? extends Column> columns) {
    for (Column column : columns) {
      column.openToRead(column.count());
    }
    copyAll(columns, false);
  }

  private static void copyAll(List<? extends Column> columns, boolean gathers) {
    if (columns.isEmpty()) {
      return;
    }
    Column first = columns.get(0);
    Blocks.forEach(
        0,
        first.count(),
        first.blockSize(),
        (from, to) -> {
          for (Column column : columns) {
            if (gathers) {
              column.gather(from, to, column.slice(from, to));
            } else {
              column.scatter(from, to, column.slice(from, to));
            }
          }
        });
  }

  /** The buffer, with room for this many elements. One that has to be replaced is empty. */
  final Memory reserve(long elements) {
    long bytes = elements * width;
    if (memory == null || memory.size() < bytes || memory.size() > 2 * bytes + SLACK_BYTES) {
      close();
      memory = Memory.allocate(bytes);
    }
    return memory;
  }

  final boolean isFilled() {
    return filled;
  }

  final void invalidate() {
    filled = false;
  }

  final int width() {
    return width;
  }

  /** Brings the first elements to the host, and lets {@link #slice} give them. */
  final void openToRead(long elements) {
    open(elements * width, false);
  }

  /** Lets {@link #slice} give all elements to be overwritten. */
  void openToWrite() {
    open(count() * width, true);
  }

  /** A view of opened elements that lie in one block. */
  final ByteBuffer slice(long from, long to) {
    long offset = from * width;
    return windows[(int) (offset >>> HostPages.CHUNK_BITS)]
        .slice((int) (offset % HostPages.CHUNK), (int) (to - from) * width)
        .order(ByteOrder.nativeOrder());
  }

  final void close() {
    if (memory != null) {
      memory.close();
    }
    memory = null;
    windows = null;
    filled = false;
  }

  private void open(long bytes, boolean write) {
    windows = new ByteBuffer[(int) (bytes >>> HostPages.CHUNK_BITS) + 1];
    for (int chunk = 0; chunk < windows.length; chunk++) {
      long start = (long) chunk << HostPages.CHUNK_BITS;
      int length = (int) Math.min(bytes - start, HostPages.CHUNK);
      windows[chunk] = write ? memory.writeWindow(start, length) : memory.readWindow(start, length);
    }
  }
}
