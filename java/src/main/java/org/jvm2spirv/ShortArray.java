package org.jvm2spirv;

import java.nio.ShortBuffer;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of shorts. */
public final class ShortArray extends PrimitiveArray<short[], ShortBuffer, ShortArray> {
  ShortArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public short get(long index) {
    return Portable.loadShort(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, short value) {
    Portable.storeShort(memory, address(index), value);
  }

  @Override
  int elementBytes() {
    return Short.BYTES;
  }

  @Override
  short[] newPlainArray(int length) {
    return new short[length];
  }

  @Override
  ShortArray view(long from, long length) {
    return new ShortArray(accelerator, memory, offsetOf(from), length, true);
  }
}
