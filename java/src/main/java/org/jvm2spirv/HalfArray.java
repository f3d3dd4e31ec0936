package org.jvm2spirv;

import java.nio.ShortBuffer;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/**
 * A resident array of IEEE 754 half floats, which are read and written as floats. Bulk copies move
 * their bits, as shorts.
 */
public final class HalfArray extends PrimitiveArray<short[], ShortBuffer, HalfArray> {
  private static final int DROPPED_BITS = 23 - 10;
  private static final int BIAS_DIFFERENCE = (127 - 15) << 23;

  HalfArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public float get(long index) {
    return toFloat(Portable.loadShort(memory, address(index)));
  }

  /** Writes an element, rounded to the nearest half float. */
  public void set(long index, float value) {
    Portable.storeShort(memory, address(index), toBits(value));
  }

  /** The float that equals a half float. */
  public static float toFloat(short bits) {
    int sign = (bits & 0x8000) << 16;
    int magnitude = bits & 0x7fff;
    int widened;
    if (magnitude < 0x0400) {
      widened = Float.floatToRawIntBits(magnitude * 0x1p-24f);
    } else if (magnitude < 0x7c00) {
      widened = (magnitude << DROPPED_BITS) + BIAS_DIFFERENCE;
    } else {
      widened = magnitude << DROPPED_BITS | 0x7f80_0000;
    }
    return Float.intBitsToFloat(sign | widened);
  }

  /** The half float nearest to a float; a tie goes to the even one. */
  public static short toBits(float value) {
    int bits = Float.floatToRawIntBits(value);
    int magnitude = bits & Integer.MAX_VALUE;
    int narrowed;
    if (magnitude < 0x3880_0000) {
      // Floats from 0.5 are spaced as subnormal halves are, so the sum does the rounding.
      narrowed = Float.floatToRawIntBits(Math.abs(value) + 0.5f) & 0x07ff;
    } else if (magnitude <= 0x7f80_0000) {
      int rounded = magnitude + 0x0fff + (magnitude >> DROPPED_BITS & 1);
      narrowed = Math.min((rounded - BIAS_DIFFERENCE) >> DROPPED_BITS, 0x7c00);
    } else {
      narrowed = 0x7e00 | (magnitude >> DROPPED_BITS & 0x03ff);
    }
    return (short) ((bits >> 16 & 0x8000) | narrowed);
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
  HalfArray view(long from, long length) {
    return new HalfArray(accelerator, memory, offsetOf(from), length, true);
  }
}
