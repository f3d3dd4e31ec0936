package org.jvm2spirv.core;

import java.nio.ByteBuffer;
import java.util.List;
import org.jvm2spirv.core.device.Intrinsics;
import org.jvm2spirv.core.device.MemoryAccess;
import org.jvm2spirv.core.structs.StructCodec;
import org.jvm2spirv.core.structs.StructLayout;

/** The columns of a struct array. The compiler reads {@link #columns} by name. */
public final class StructStorage implements AutoCloseable {
  private final StructLayout layout;
  private final Memory[] columns;
  private final StructCodec codec;
  private final boolean wrapsBuffer;

  private StructStorage(StructLayout layout, Memory[] columns, long length, boolean wrapsBuffer) {
    this.layout = layout;
    this.columns = columns;
    this.wrapsBuffer = wrapsBuffer;
    codec = new StructCodec(layout, columns, length);
  }

  /** New columns, full of zeros. */
  public static StructStorage allocate(StructLayout layout, long length) {
    Memory[] columns = new Memory[layout.columns()];
    for (StructLayout.Member member : layout.members()) {
      if (columns[member.column()] == null) {
        columns[member.column()] = Memory.allocate(Math.multiplyExact(length, member.stride()));
      }
    }
    return new StructStorage(layout, columns, length, false);
  }

  /** The C structs in a buffer; see {@link Memory#wrap}. */
  public static StructStorage wrap(StructLayout layout, ByteBuffer buffer, boolean marksChanges) {
    int length = layout.structsIn(buffer);
    if (buffer.isDirect() && buffer.alignmentOffset(buffer.position(), layout.alignment()) != 0) {
      throw new IllegalArgumentException(
          layout.type().getName() + " needs a buffer aligned to " + layout.alignment() + " bytes");
    }
    return new StructStorage(
        layout, new Memory[] {Memory.wrap(buffer, marksChanges)}, length, true);
  }

  /** The exact class of the elements. */
  public Class<?> elementClass() {
    return layout.type();
  }

  /** Where the members are. */
  public StructLayout layout() {
    return layout;
  }

  /** The memory of each column. */
  public List<Memory> columns() {
    return List.of(columns);
  }

  /** A new object with an element's values. A device does not check the index. */
  public Object load(long index) {
    return Intrinsics.onDevice() ? MemoryAccess.loadStruct(this, index) : codec.load(index);
  }

  /** Stores an object's values. A device does not check the index. */
  public void store(long index, Object value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeStruct(this, index, value);
    } else {
      codec.store(index, value);
    }
  }

  /** Says that a wrapped buffer was written directly. */
  public void markChanged() {
    if (wrapsBuffer) {
      columns[0].markChanged();
    }
  }

  /**
   * Checks the {@code members} of a kernel interface's struct against this layout.
   *
   * @throws IllegalStateException if they differ
   */
  public void verify(List<?> members) {
    layout.verify(members);
  }

  @Override
  public void close() {
    for (Memory column : columns) {
      column.close();
    }
  }
}
