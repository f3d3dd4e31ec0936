package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.OptionalLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ResidentArrayTest {
  @OnEachDevice
  void everyTypeIsReadAndWritten(Accelerator gpu) {
    BooleanArray booleans = gpu.copyOf(new boolean[] {true, false});
    ByteArray bytes = gpu.copyOf(new byte[] {-128, 7});
    CharArray chars = gpu.copyOf(new char[] {0xffff, 'a'});
    ShortArray shorts = gpu.copyOf(new short[] {-2, 300});
    IntArray ints = gpu.copyOf(new int[] {9, 1, 2, 9});
    IntArray middle = ints.slice(1, 3);
    LongArray longs = gpu.copyOf(new long[] {1L << 40, -1});
    FloatArray floats = gpu.copyOf(new float[] {0f, 1.5f});
    DoubleArray doubles = gpu.copyOf(new double[] {1e300, 1});
    HalfArray halves = gpu.halvesOf(new float[] {0x1p-24f, 60000});
    gpu.range(middle.length())
        .forEach(
            i -> {
              booleans.set(i, !booleans.get(i));
              bytes.set(i, (byte) (bytes.get(i) / 2));
              chars.set(i, (char) (chars.get(i) / 2));
              shorts.set(i, (short) (shorts.get(i) / 2));
              middle.set(i, middle.get(i) * 10);
              longs.set(i, longs.get(i) * 2);
              floats.set(i, -floats.get(i));
              doubles.set(i, doubles.get(i) / 4);
              halves.set(i, halves.get(i) * 3);
            });
    assertArrayEquals(new boolean[] {false, true}, booleans.toArray());
    assertArrayEquals(new byte[] {-64, 3}, bytes.toArray());
    assertArrayEquals(new char[] {0x7fff, '0'}, chars.toArray());
    assertArrayEquals(new short[] {-1, 150}, shorts.toArray());
    assertArrayEquals(new int[] {9, 10, 20, 9}, ints.toArray());
    assertArrayEquals(new long[] {1L << 41, -2}, longs.toArray());
    assertArrayEquals(new float[] {-0f, -1.5f}, floats.toArray());
    assertArrayEquals(new double[] {1e300 / 4, 0.25}, doubles.toArray());
    assertArrayEquals(new short[] {3, 0x7c00}, halves.toArray());
  }

  @OnEachDevice
  void aKernelChecksTheSliceAndThatItIsOpen(Accelerator gpu) {
    IntArray whole = gpu.ints(10);
    IntArray part = whole.slice(2, 5);
    Runnable overrun = () -> gpu.range(4).forEach(i -> part.set(i, 1));
    assertEquals(
        "Index 3 out of bounds for length 3",
        assertThrows(IndexOutOfBoundsException.class, overrun::run).getMessage());
    part.close();
    assertEquals(0, whole.get(5));
    whole.close();
    assertThrows(IllegalStateException.class, overrun::run);
    assertThrows(IllegalStateException.class, () -> part.get(0));
    assertThrows(IllegalStateException.class, whole::toArray);
    assertThrows(IllegalStateException.class, () -> whole.slice(0, 1));
  }

  @OnEachDevice
  void bulkCopies(Accelerator gpu) {
    IntArray x = gpu.ints(6);
    x.slice(0, 2).copyFrom(IntBuffer.wrap(new int[] {0, 1, 2}, 1, 2));
    IntBuffer bigEndian = ByteBuffer.allocateDirect(8).order(ByteOrder.BIG_ENDIAN).asIntBuffer();
    x.slice(2, 4).copyFrom(bigEndian.put(3).put(4).flip());
    assertFalse(bigEndian.hasRemaining());
    x.slice(2, 6).copyFrom(x.slice(0, 4));
    assertArrayEquals(new int[] {1, 2, 1, 2, 3, 4}, x.toArray());
    x.slice(3, 5).copyTo(bigEndian.clear());
    assertEquals(3, bigEndian.get(1));
    assertThrows(IllegalArgumentException.class, () -> x.copyFrom(new int[5]));
    assertThrows(IllegalArgumentException.class, () -> x.copyTo(new int[7]));
    assertThrows(IllegalArgumentException.class, () -> gpu.ints(-1));
    assertThrows(IndexOutOfBoundsException.class, () -> x.slice(2, 7));
  }

  @Test
  void anAcceleratorClosesItsArraysButDoesNotKeepThem() {
    Accelerator gpu = Accelerator.threads();
    IntArray kept = gpu.ints(1);
    WeakReference<Object> forgotten = new WeakReference<>(gpu.ints(1).memory);
    System.gc();
    assertNull(forgotten.get());
    gpu.close();
    assertThrows(IllegalStateException.class, () -> kept.get(0));
    assertThrows(IllegalStateException.class, () -> gpu.ints(1));
    assertThrows(IllegalStateException.class, () -> gpu.range(1).sum());
  }

  @Test
  void halvesRoundToTheNearestEven() {
    for (int bits = 0; bits < 0x7c00; bits++) {
      float value = HalfArray.toFloat((short) bits);
      int exponent = bits >> 10;
      assertEquals(
          Math.scalb(
              (float) ((bits & 0x3ff) + (exponent > 0 ? 0x400 : 0)), Math.max(exponent, 1) - 25),
          value);
      assertEquals((short) (bits | 0x8000), HalfArray.toBits(-value));
      float tie = (value + (bits == 0x7bff ? 65536 : HalfArray.toFloat((short) (bits + 1)))) / 2;
      assertEquals(bits, HalfArray.toBits(Math.nextDown(tie)));
      assertEquals(bits + (bits & 1), HalfArray.toBits(tie));
      assertEquals(bits + 1, HalfArray.toBits(Math.nextUp(tie)));
    }
    assertEquals(Float.NEGATIVE_INFINITY, HalfArray.toFloat(HalfArray.toBits(-Float.MAX_VALUE)));
    assertTrue(Float.isNaN(HalfArray.toFloat(HalfArray.toBits(Float.intBitsToFloat(0x7f80_0001)))));
  }

  @Test
  @Tag("soak")
  void moreElementsThanAJavaArray() {
    try (Accelerator gpu = Accelerator.best()) {
      long last = (1L << 31) + 5;
      ByteArray x = gpu.bytes(last + 1);
      gpu.range(x.length())
          .forEach(
              i -> {
                if (i >= last - 1) {
                  x.set(i, (byte) i);
                }
              });
      assertArrayEquals(new byte[] {0, 4, 5}, x.slice(last - 2, last + 1).toArray());
      assertEquals(OptionalLong.of(last), gpu.range(x.length()).mapToInt(x::get).argMax());
      assertThrows(IllegalStateException.class, x::toArray);
    }
  }
}
