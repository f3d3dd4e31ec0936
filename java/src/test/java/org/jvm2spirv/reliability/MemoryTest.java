package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.jni.Drivers;
import org.jvm2spirv.core.jni.NativeDevice;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Outcome;
import org.jvm2spirv.core.jni.Program;
import org.jvm2spirv.core.jni.Program.Parameter;
import org.jvm2spirv.core.jni.ResidentArray;

/** Off-heap memory agrees with a plain array, whichever side last changed it. */
class MemoryTest {
  private static final int LENGTH = 100_003;

  @Test
  void onTheseDevices() {
    Model.main(new String[0]);
  }

  @Test
  void onTwoDevicesWithMemoryOfTheirOwn() throws Exception {
    new ChildJvm("-Djvm2spirv.tuning=sharedMemory=0")
        .environment("POCL_DEVICES", "cpu cpu")
        .expectOk(Apart.class);
  }

  @Test
  void withNoNativeLibrary() throws Exception {
    new ChildJvm("-Djvm2spirv.natives=/nonexistent").run(0, Model.class);
  }

  @Test
  void pastTwoGibibytes() {
    long edge = 1L << 31;
    try (Memory memory = Memory.allocate(edge + 64)) {
      memory.copyFrom(edge - 8, new int[] {1, 2, 3, 4}, 0, 4);
      memory.copyTo(edge - 8, memory, edge - 4, 16);
      int[] found = new int[5];
      memory.copyTo(edge - 8, found, 0, 5);
      assertArrayEquals(new int[] {1, 1, 2, 3, 4}, found);
      assertEquals(4, memory.getInt(edge + 8));
    }
  }

  @Test
  void refusesMisuse() {
    Memory memory = Memory.allocate(16);
    assertThrows(IndexOutOfBoundsException.class, () -> memory.getLong(16));
    assertThrows(IndexOutOfBoundsException.class, () -> memory.copyFrom(8, new int[3], 0, 3));
    assertThrows(IllegalArgumentException.class, () -> memory.putInt(2, 0));
    NativeLaunch launch = new NativeLaunch(adder(Drivers.devices().get(0)));
    launch.setResident(0, memory, true);
    memory.close();
    assertThrows(IllegalStateException.class, () -> memory.getInt(0));
    assertThrows(IllegalStateException.class, () -> memory.putInt(0, 0));
    assertThrows(IllegalStateException.class, launch::run);
  }

  @Test
  void hasAtomics() {
    for (Memory memory : List.of(Memory.allocate(8), Memory.wrap(ByteBuffer.allocate(8), false))) {
      IntStream.range(0, 10_000).parallel().forEach(i -> increment(memory));
      assertEquals(10_000, memory.getLong(0));
    }
  }

  private static void increment(Memory memory) {
    long old = 0;
    for (long found; (found = memory.compareAndExchangeLong(0, old, old + 1)) != old; ) {
      old = found;
    }
  }

  private static Program adder(NativeDevice device) {
    return Program.fromSource(
        device,
        "kernel void add(global int *a, int n) { a[get_global_id(0)] += n; }",
        "",
        "add",
        Parameter.READ_WRITE,
        Parameter.INT);
  }

  private static NativeLaunch addOne(Program adder) {
    return new NativeLaunch(adder).range(1, LENGTH, 1, 1).setValue(1, 1);
  }

  /** Random operations on memories and on arrays alike. */
  static final class Model {
    private final Random random = new Random(1);
    private final List<Program> adders = Drivers.devices().stream().map(MemoryTest::adder).toList();
    private final List<Memory> memories =
        List.of(
            Memory.allocate(4L * LENGTH),
            Memory.allocate(4L * LENGTH),
            Memory.wrap(ByteBuffer.allocateDirect(4 * LENGTH), true),
            Memory.wrap(ByteBuffer.allocateDirect(4 * LENGTH + 4).position(4), false),
            Memory.wrap(ByteBuffer.allocate(4 * LENGTH + 4).position(4), false));
    private final int[][] arrays = new int[memories.size()][LENGTH];

    public static void main(String[] args) {
      Model model = new Model();
      for (int step = 0; step < 1500; step++) {
        model.step();
      }
    }

    private void step() {
      int which = random.nextInt(memories.size());
      Memory memory = memories.get(which);
      int[] array = arrays[which];
      int at = random.nextInt(4) == 0 ? random.nextInt(6) << 14 : random.nextInt(LENGTH);
      int count = random.nextInt(Math.min(LENGTH - at, 1 << random.nextInt(18)) + 1);
      switch (random.nextInt(adders.isEmpty() ? 7 : 9)) {
        case 0 -> memory.putInt(4L * at, ++array[at]);
        case 1 -> assertEquals(array[at], memory.getInt(4L * at));
        case 2 -> {
          Arrays.fill(array, at, at + count, random.nextInt());
          memory.copyFrom(4L * at, array, at, count);
        }
        case 3 -> {
          Arrays.fill(array, at, at + count, random.nextInt());
          memory.copyFrom(4L * at, IntBuffer.wrap(array, at, count).asReadOnlyBuffer());
        }
        case 4 -> {
          IntBuffer found = IntBuffer.allocate(count);
          memory.copyTo(4L * at, found);
          assertEquals(IntBuffer.wrap(array, at, count), found.flip());
        }
        case 5 -> {
          ByteBuffer found = ByteBuffer.allocateDirect(4 * count).order(ByteOrder.nativeOrder());
          memory.copyTo(4L * at, found);
          assertEquals(IntBuffer.wrap(array, at, count), found.flip().asIntBuffer());
        }
        case 6 -> {
          int other = random.nextInt(memories.size());
          int to = random.nextInt(LENGTH - count + 1);
          System.arraycopy(array, at, arrays[other], to, count);
          memory.copyTo(4L * at, memories.get(other), 4L * to, 4L * count);
        }
        case 7 -> memory.prefer(adders.get(random.nextInt(adders.size())).device());
        default -> {
          addOne(adders.get(random.nextInt(adders.size()))).setResident(0, memory, true).run();
          Arrays.setAll(array, i -> array[i] + 1);
        }
      }
    }
  }

  /** On such a device, only what has changed moves. */
  static final class Apart {
    public static void main(String[] args) {
      Model.main(args);
      NativeLaunch launch = addOne(adder(Drivers.devices().get(0)));
      Memory memory = Memory.allocate(4L * LENGTH);
      launch.setResident(0, memory, true);
      assertEquals(0, bytesMoved(launch.run()));
      assertEquals(1, memory.getInt(40));
      assertEquals(0, bytesMoved(launch.run()));
      memory.putInt(40, 7);
      assertEquals(64 << 10, bytesMoved(launch.run()));
      assertEquals(List.of(3, 8), List.of(memory.getInt(36), memory.getInt(40)));

      int[] array = new int[LENGTH];
      ResidentArray explicit = new ResidentArray(array);
      launch.setResident(0, explicit, true);
      assertEquals(4 * LENGTH, bytesMoved(launch.run()));
      assertEquals(0, bytesMoved(launch.run()));
      assertEquals(0, array[5]);
      explicit.get();
      assertEquals(2, array[5]);
      explicit.put();
      assertEquals(4 * LENGTH, bytesMoved(launch.run()));
      System.out.println("ok");
    }

    private static long bytesMoved(Outcome outcome) {
      return outcome.bytesUploaded() + outcome.bytesDownloaded();
    }
  }
}
