package org.jvm2spirv;

import java.nio.ByteBuffer;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of booleans, each a byte that is true unless it is 0. */
public final class BooleanArray extends PrimitiveArray<boolean[], ByteBuffer, BooleanArray> {
  BooleanArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public boolean get(long index) {
    return Portable.loadByte(memory, address(index)) != 0;
  }

  /** Writes an element. */
  public void set(long index, boolean value) {
    Portable.storeByte(memory, address(index), (byte) (value ? 1 : 0));
  }

  @Override
  int elementBytes() {
    return Byte.BYTES;
  }

  @Override
  boolean[] newPlainArray(int length) {
    return new boolean[length];
  }

  @Override
  BooleanArray view(long from, long length) {
    return new BooleanArray(accelerator, memory, offsetOf(from), length, true);
  }
}
