package org.jvm2spirv;

import java.nio.FloatBuffer;
import org.jvm2spirv.algorithms.Arithmetic;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/** A resident array of floats. */
public final class FloatArray extends NumberArray<float[], FloatBuffer, FloatArray> {
  FloatArray(Accelerator accelerator, Memory memory, long offset, long length, boolean isSlice) {
    super(accelerator, memory, offset, length, isSlice);
  }

  /** Reads an element. */
  public float get(long index) {
    return Portable.loadFloat(memory, address(index));
  }

  /** Writes an element. */
  public void set(long index, float value) {
    Portable.storeFloat(memory, address(index), value);
  }

  /** The elements, to map, filter, reduce or scan. */
  public FloatValues values() {
    return new FloatValues(accelerator, words(), FloatArray.class);
  }

  @Override
  Arithmetic type() {
    return Arithmetic.FLOAT;
  }

  @Override
  int elementBytes() {
    return Float.BYTES;
  }

  @Override
  float[] newPlainArray(int length) {
    return new float[length];
  }

  @Override
  FloatArray view(long from, long length) {
    return new FloatArray(accelerator, memory, offsetOf(from), length, true);
  }
}
