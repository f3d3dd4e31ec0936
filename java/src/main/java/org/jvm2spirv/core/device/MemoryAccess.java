package org.jvm2spirv.core.device;

import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.StructStorage;

/**
 * Access to off-heap memory, for device code only. Nothing here is checked: callers use {@code
 * Objects.checkIndex} first. Offsets are in bytes, and aligned to the type.
 */
public final class MemoryAccess {
  private MemoryAccess() {}

  public static native byte loadByte(Memory memory, long offset);

  public static native void storeByte(Memory memory, long offset, byte value);

  public static native char loadChar(Memory memory, long offset);

  public static native void storeChar(Memory memory, long offset, char value);

  public static native short loadShort(Memory memory, long offset);

  public static native void storeShort(Memory memory, long offset, short value);

  public static native int loadInt(Memory memory, long offset);

  public static native void storeInt(Memory memory, long offset, int value);

  public static native long loadLong(Memory memory, long offset);

  public static native void storeLong(Memory memory, long offset, long value);

  public static native float loadFloat(Memory memory, long offset);

  public static native void storeFloat(Memory memory, long offset, float value);

  public static native double loadDouble(Memory memory, long offset);

  public static native void storeDouble(Memory memory, long offset, double value);

  /** A new object with the values of an element. Fields that take no bytes can only be copied. */
  public static native Object loadStruct(StructStorage storage, long index);

  /** Stores the fields of {@code value} that take bytes. */
  public static native void storeStruct(StructStorage storage, long index, Object value);
}
