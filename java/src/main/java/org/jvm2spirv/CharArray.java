package org.jvm2spirv;

import java.nio.CharBuffer;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of chars. */
public final class CharArray extends PrimitiveArray<char[], CharBuffer, CharArray> {
  CharArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public char get(long index) {
    return Portable.loadChar(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, char value) {
    Portable.storeChar(memory, address(index), value);
  }

  @Override
  int elementBytes() {
    return Character.BYTES;
  }

  @Override
  char[] newPlainArray(int length) {
    return new char[length];
  }

  @Override
  CharArray view(long from, long length) {
    return new CharArray(accelerator, memory, offsetOf(from), length, true);
  }
}
