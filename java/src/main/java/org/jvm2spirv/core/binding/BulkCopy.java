package org.jvm2spirv.core.binding;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jvm2spirv.core.reflect.ScalarType;

/** Copies runs of elements between primitive arrays of one type and a buffer. */
final class BulkCopy {
  private final ScalarType type;
  private final Buffer view;

  BulkCopy(ScalarType type, ByteBuffer bytes) {
    this.type = type;
    view =
        switch (type) {
          case BOOLEAN, BYTE -> bytes;
          case CHAR -> bytes.asCharBuffer();
          case SHORT -> bytes.asShortBuffer();
          case INT, HANDLE -> bytes.asIntBuffer();
          case LONG -> bytes.asLongBuffer();
          case FLOAT -> bytes.asFloatBuffer();
          case DOUBLE -> bytes.asDoubleBuffer();
        };
  }

  /** Copies into the buffer, from the element {@code index} of it on. */
  void put(int index, Object array, int offset, int length) {
    switch (type) {
      case BOOLEAN -> {
        for (int i = 0; i < length; i++) {
          ((ByteBuffer) view).put(index + i, (byte) (((boolean[]) array)[offset + i] ? 1 : 0));
        }
      }
      case BYTE -> ((ByteBuffer) view).put(index, (byte[]) array, offset, length);
      case CHAR -> ((CharBuffer) view).put(index, (char[]) array, offset, length);
      case SHORT -> ((ShortBuffer) view).put(index, (short[]) array, offset, length);
      case LONG -> ((LongBuffer) view).put(index, (long[]) array, offset, length);
      case FLOAT -> ((FloatBuffer) view).put(index, (float[]) array, offset, length);
      case DOUBLE -> ((DoubleBuffer) view).put(index, (double[]) array, offset, length);
      default -> ((IntBuffer) view).put(index, (int[]) array, offset, length);
    }
  }

  /** Copies out of the buffer, from the element {@code index} of it on. */
  void get(int index, Object array, int offset, int length) {
    switch (type) {
      case BOOLEAN -> {
        for (int i = 0; i < length; i++) {
          ((boolean[]) array)[offset + i] = ((ByteBuffer) view).get(index + i) != 0;
        }
      }
      case BYTE -> ((ByteBuffer) view).get(index, (byte[]) array, offset, length);
      case CHAR -> ((CharBuffer) view).get(index, (char[]) array, offset, length);
      case SHORT -> ((ShortBuffer) view).get(index, (short[]) array, offset, length);
      case LONG -> ((LongBuffer) view).get(index, (long[]) array, offset, length);
      case FLOAT -> ((FloatBuffer) view).get(index, (float[]) array, offset, length);
      case DOUBLE -> ((DoubleBuffer) view).get(index, (double[]) array, offset, length);
      default -> ((IntBuffer) view).get(index, (int[]) array, offset, length);
    }
  }
}
