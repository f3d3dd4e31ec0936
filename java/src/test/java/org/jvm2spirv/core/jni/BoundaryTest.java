package org.jvm2spirv.core.jni;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.jni.Program.Parameter;

/** The native methods, with no compiled kernel. */
class BoundaryTest {
  private static final String SOURCE =
      "kernel void fill(global float *out, constant float *in, float k, local float *t) {"
          + " t[0] = k; out[get_global_id(0)] = in[get_global_id(0)] * t[0]; }";

  private final NativeDevice device = Drivers.devices().get(0);

  private record Point(float x, char mark, String name) {}

  @Test
  void launchesSourceUntilClosed() {
    Program program =
        Program.fromSource(
            device,
            SOURCE,
            "",
            "fill",
            Parameter.OVERWRITE,
            Parameter.READ,
            Parameter.FLOAT,
            Parameter.LOCAL);
    float[] out = new float[3];
    NativeLaunch launch = new NativeLaunch(program).range(1, 3, 1, 1).timed(true);
    launch.setArray(0, out).setArray(1, new float[] {1, 2, 3});
    Outcome outcome = launch.setValue(2, Float.floatToRawIntBits(-2)).setLocal(3, 4).run();
    assertArrayEquals(new float[] {-2, -4, -6}, out);
    assertEquals(12, outcome.bytesUploaded());
    assertTrue(outcome.kernelNanos() > 0);
    assertThrows(LimitException.class, launch.setLocal(3, 1L << 40)::run);
    program.close();
    assertThrows(IllegalStateException.class, launch::run);
  }

  @Test
  void refusesNumberInPlaceOfBuffer() {
    Parameter[] wrong = {Parameter.LONG, Parameter.READ, Parameter.FLOAT, Parameter.LOCAL};
    NativeException refusal =
        assertThrows(
            NativeException.class, () -> Program.fromSource(device, SOURCE, "", "fill", wrong));
    assertTrue(refusal.getMessage().contains("parameter 0"), refusal.getMessage());
  }

  @Test
  void exceptionOfAnUpcallComesOutOfCompile() {
    LinkageError thrown = new LinkageError();
    KernelSource source =
        new KernelSource() {
          @Override
          public byte[] classBytes(String name) {
            throw thrown;
          }

          @Override
          public String describe(String reach) {
            throw thrown;
          }
        };
    Program.Request request = new Program.Request("K", "run", false, true, "off");
    assertSame(
        thrown, assertThrows(LinkageError.class, () -> Program.compile(device, request, source)));
  }

  @Test
  void hiddenClassGetsItsNameFromItsCode() {
    int step = device.index();
    IntUnaryOperator add = i -> i + step;
    IntUnaryOperator abs = Math::abs;
    IntUnaryOperator absAgain = Math::abs;
    String name = LoadedClasses.stableName(abs.getClass());
    assertEquals(name, LoadedClasses.stableName(absAgain.getClass()));
    assertNotEquals(name, LoadedClasses.stableName(add.getClass()));
    byte[] bytes = LoadedClasses.hiddenBytes(add.getClass(), "org/jvm2spirv/core/jni/Alias");
    assertTrue(new String(bytes, StandardCharsets.ISO_8859_1).contains("lambda$hiddenClass"));
    assertEquals(IntUnaryOperator.class, define(bytes).getInterfaces()[0]);
  }

  @Test
  void definedClassGivesItsBytes() {
    byte[] bytes = LoadedClasses.definedBytes(Point.class);
    assertEquals("x", define(bytes).getRecordComponents()[0].getName());
  }

  @Test
  void buildsRecordsFieldByField() throws NoSuchFieldException {
    Object[] rows = new Object[3];
    RawObjects.allocate(Point.class, rows, 1, 3);
    long[] words = {0, Float.floatToRawIntBits(-1.5f), 0};
    RawObjects.write(Point.class.getDeclaredField("x"), rows, words, 0, 3);
    Field mark = Point.class.getDeclaredField("mark");
    RawObjects.write(mark, rows, new long[] {0, 0xffff, 'b'}, 0, 3);
    Field name = Point.class.getDeclaredField("name");
    RawObjects.write(name, rows, new Object[] {null, "one", null}, 0, 3);
    assertArrayEquals(
        new Object[] {null, new Point(-1.5f, (char) 0xffff, "one"), new Point(0, 'b', null)}, rows);
    RawObjects.read(mark, rows, words, 1, 3);
    assertArrayEquals(new long[] {0, 0xffff, 'b'}, words);
    assertThrows(
        ClassCastException.class, () -> RawObjects.write(name, rows, new Object[] {0, 1}, 1, 2));
  }

  private static Class<?> define(byte[] bytes) {
    return new ClassLoader() {
      Class<?> define() {
        return defineClass(null, bytes, 0, bytes.length);
      }
    }.define();
  }
}
