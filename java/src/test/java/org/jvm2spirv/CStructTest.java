package org.jvm2spirv;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.Devices;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Program;

/** A struct with positions has the bytes that an OpenCL C compiler gives it. */
class CStructTest {
  private static final int LENGTH = 5;

  private static final String SOURCE =
      """
      typedef struct { short id; double weight; uchar flag; } Inner;
      typedef struct { char tag; Inner inner; ushort letter; float axes[3]; long time; char last; } Outer;

      __kernel void fill(__global Outer *all, __global int *size) {
        int i = get_global_id(0);
        all[i].tag = -i;
        all[i].inner.id = -300 * i;
        all[i].inner.weight = i + 0.25;
        all[i].inner.flag = i & 1;
        all[i].letter = 60000 + i;
        for (int k = 0; k < 3; k++) all[i].axes[k] = 10 * i + k;
        all[i].time = (long)i << 40;
        all[i].last = 100 + i;
        *size = sizeof(Outer);
      }
      """;

  record Inner(@Position(2) boolean flag, @Position(0) short id, @Position(1) double weight) {}

  record Outer(
      @Position(0) byte tag,
      @Position(1) Inner inner,
      @Position(2) char letter,
      @Position(3) @Length(3) float[] axes,
      @Position(4) long time,
      @Position(5) byte last) {}

  private static Outer element(int i) {
    return new Outer(
        (byte) -i,
        new Inner(i % 2 == 1, (short) (-300 * i), i + 0.25),
        (char) (60000 + i),
        new float[] {10 * i, 10 * i + 1, 10 * i + 2},
        (long) i << 40,
        (byte) (100 + i));
  }

  @Test
  void hostKernelAndOpenClAgree() {
    byte[] fromC = bytesFromC();
    byte[] fromHost = new byte[fromC.length];
    byte[] fromKernel = new byte[fromC.length];
    StructArray<Outer> onHost = wrap(fromHost);
    for (int i = 0; i < LENGTH; i++) {
      onHost.set(i, element(i));
    }
    StructArray<Outer> onDevice = wrap(fromKernel);
    try (Accelerator gpu = Accelerator.best()) {
      gpu.range(LENGTH).forEach(i -> onDevice.set(i, element(i)));
    }
    assertArrayEquals(fromC, fromHost);
    assertArrayEquals(fromC, fromKernel);
  }

  private static StructArray<Outer> wrap(byte[] bytes) {
    return StructArray.wrap(Outer.class, ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()));
  }

  private static byte[] bytesFromC() {
    // Twice the room, in case C's struct is the larger.
    byte[] bytes = new byte[2 * LENGTH * StructArray.sizeOf(Outer.class)];
    int[] size = new int[1];
    Program.Parameter buffer = Program.Parameter.READ_WRITE;
    try (Program program =
        Program.fromSource(Devices.best().driver(), SOURCE, "", "fill", buffer, buffer)) {
      new NativeLaunch(program).range(1, LENGTH, 1, 1).setArray(0, bytes).setArray(1, size).run();
    }
    assertEquals(size[0], StructArray.sizeOf(Outer.class));
    return bytes;
  }
}
