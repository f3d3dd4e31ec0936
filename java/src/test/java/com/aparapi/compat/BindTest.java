package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Range;
import com.aparapi.exception.AparapiJNIException;
import com.aparapi.opencl.OpenCL;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class BindTest {
  @OpenCL.Resource("aparapi/scale.cl")
  interface Scaler extends OpenCL<Scaler> {
    Scaler scale(
        Range range,
        @GlobalReadOnly("in") float[] in,
        @GlobalWriteOnly("out") float[] out,
        @Arg("factor") float factor);
  }

  @OpenCL.Source("#define MIRROR(i) (get_local_size(0) - 1 - (i))")
  interface Generated extends OpenCL<Generated> {
    @Kernel(
        """
        {
          int me = get_local_id(0);
          tile[me] = data[get_global_id(0)] * weights[me];
          barrier(CLK_LOCAL_MEM_FENCE);
          data[get_global_id(0)] = tile[MIRROR(me)] + (flag ? wide + narrow + letter + real : 0);
        }
        """)
    void mirror(
        Range range,
        @GlobalReadWrite("data") long[] data,
        @Local("tile") long[] tile,
        @Constant("weights") short[] weights,
        @Arg("flag") boolean flag,
        @Arg("wide") long wide,
        @Arg("narrow") byte narrow,
        @Arg("letter") char letter,
        @Arg("real") double real);
  }

  interface Bare extends OpenCL<Bare> {
    Bare scale(
        Range range,
        @GlobalReadOnly("in") float[] in,
        @GlobalReadWrite("out") float[] out,
        @Arg("factor") float factor);
  }

  interface Doubler extends OpenCL<Doubler> {
    @Kernel("{ data[get_global_id(0)] *= 2; }")
    void twice(Range range, @GlobalReadWrite("data") int[] data);

    default int[] twiceAll(int... data) {
      twice(Range.create(data.length), data);
      return data;
    }

    default int six() {
      return twiceAll(3)[0];
    }
  }

  @Test
  void runsTheDefaultMethodsOfAnInterfaceThatIsNotPublic() {
    Doubler doubler = Target.openCl().bind(Doubler.class);
    assertArrayEquals(new int[] {2, 4}, doubler.twiceAll(1, 2));
    assertEquals(6, doubler.six());
    doubler.dispose();
  }

  @Test
  void callsChainUntilDisposed() {
    Scaler scaler = Target.openCl().bind(Scaler.class);
    float[] in = {1, 2, 3, 4};
    float[] out = {0, 0, 0, 9};
    scaler
        .begin()
        .put(in)
        .scale(Range.create(3), in, out, 2)
        .scale(Range.create(2), out, in, -1)
        .get(in)
        .end();
    assertArrayEquals(new float[] {2, 4, 6, 9}, out);
    assertArrayEquals(new float[] {-2, -4, 3, 4}, in);
    assertFalse(scaler.getProfileInfo().isEmpty());
    assertThrows(
        IllegalArgumentException.class, () -> scaler.scale(Range.create(4, 3), in, out, 1));
    assertThrows(NullPointerException.class, () -> scaler.scale(Range.create(4), null, out, 1));
    scaler.dispose();
    assertThrows(IllegalStateException.class, () -> scaler.scale(Range.create(4), in, out, 1));
  }

  @Test
  void generatesTheParameterList() {
    long[] data = {1, 2, 3, 4};
    Target.openCl()
        .bind(Generated.class)
        .mirror(
            Range.create(4, 2),
            data,
            new long[2],
            new short[] {1, -1},
            true,
            1L << 40,
            (byte) -1,
            '\uFFFF',
            2.0);
    long added = (1L << 40) - 1 + 0xFFFF + 2;
    assertArrayEquals(new long[] {added - 2, added + 1, added - 4, added + 3}, data);
  }

  @Test
  void takesTheSourceFromAStream() throws IOException {
    float[] out = new float[1];
    Target.openCl()
        .bind(Bare.class, Files.newInputStream(Programs.RESOURCES.resolve("scale.cl")))
        .scale(Range.create(1), new float[] {3}, out, 5);
    assertEquals(15, out[0]);
  }

  @Test
  void badSourceIsAnExceptionWithTheBuildLog() {
    assertThrows(IllegalArgumentException.class, () -> Target.openCl().bind(Bare.class));
    String log =
        assertThrows(
                AparapiJNIException.class,
                () -> Target.openCl().bind(Bare.class, "__kernel void scale() { misspelt; }"))
            .getMessage();
    assertTrue(log.contains("misspelt"), log);
    assertThrows(
        AparapiJNIException.class,
        () -> Target.openCl().bind(Bare.class, "__kernel void other() {}"));
  }
}
