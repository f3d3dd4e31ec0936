package org.jvm2spirv.core.device;

import org.jvm2spirv.core.Memory;

/** {@link MemoryAccess} for code that runs both on a device and on the JVM. */
public final class Portable {
  private Portable() {}

  public static byte loadByte(Memory memory, long offset) {
    return Intrinsics.onDevice() ? MemoryAccess.loadByte(memory, offset) : memory.getByte(offset);
  }

  public static void storeByte(Memory memory, long offset, byte value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeByte(memory, offset, value);
    } else {
      memory.putByte(offset, value);
    }
  }

  public static char loadChar(Memory memory, long offset) {
    return Intrinsics.onDevice() ? MemoryAccess.loadChar(memory, offset) : memory.getChar(offset);
  }

  public static void storeChar(Memory memory, long offset, char value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeChar(memory, offset, value);
    } else {
      memory.putChar(offset, value);
    }
  }

  public static short loadShort(Memory memory, long offset) {
    return Intrinsics.onDevice() ? MemoryAccess.loadShort(memory, offset) : memory.getShort(offset);
  }

  public static void storeShort(Memory memory, long offset, short value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeShort(memory, offset, value);
    } else {
      memory.putShort(offset, value);
    }
  }

  public static int loadInt(Memory memory, long offset) {
    return Intrinsics.onDevice() ? MemoryAccess.loadInt(memory, offset) : memory.getInt(offset);
  }

  public static void storeInt(Memory memory, long offset, int value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeInt(memory, offset, value);
    } else {
      memory.putInt(offset, value);
    }
  }

  public static long loadLong(Memory memory, long offset) {
    return Intrinsics.onDevice() ? MemoryAccess.loadLong(memory, offset) : memory.getLong(offset);
  }

  public static void storeLong(Memory memory, long offset, long value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeLong(memory, offset, value);
    } else {
      memory.putLong(offset, value);
    }
  }

  public static float loadFloat(Memory memory, long offset) {
    return Intrinsics.onDevice() ? MemoryAccess.loadFloat(memory, offset) : memory.getFloat(offset);
  }

  public static void storeFloat(Memory memory, long offset, float value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeFloat(memory, offset, value);
    } else {
      memory.putFloat(offset, value);
    }
  }

  public static double loadDouble(Memory memory, long offset) {
    return Intrinsics.onDevice()
        ? MemoryAccess.loadDouble(memory, offset)
        : memory.getDouble(offset);
  }

  public static void storeDouble(Memory memory, long offset, double value) {
    if (Intrinsics.onDevice()) {
      MemoryAccess.storeDouble(memory, offset, value);
    } else {
      memory.putDouble(offset, value);
    }
  }
}
