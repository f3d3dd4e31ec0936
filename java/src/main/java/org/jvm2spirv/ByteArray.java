package org.jvm2spirv;

import java.nio.ByteBuffer;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of bytes. */
public final class ByteArray extends PrimitiveArray<byte[], ByteBuffer, ByteArray> {
  ByteArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public byte get(long index) {
    return Portable.loadByte(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, byte value) {
    Portable.storeByte(memory, address(index), value);
  }

  @Override
  int elementBytes() {
    return Byte.BYTES;
  }

  @Override
  byte[] newPlainArray(int length) {
    return new byte[length];
  }

  @Override
  ByteArray view(long from, long length) {
    return new ByteArray(accelerator, memory, offsetOf(from), length, true);
  }
}
