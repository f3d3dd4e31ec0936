package com.aparapi.compat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A class that the kernel calls is damaged or missing. */
class BadClassesTest {
  public static final class Caller extends Kernel {
    private final int[] out;

    public Caller(int[] out) {
      this.out = out;
    }

    @Override
    public void run() {
      out[getGlobalId()] = Callee.value();
    }
  }

  public static final class Callee {
    public static int value() {
      return 7;
    }
  }

  /** Loads both classes afresh, from bytes that it may change. */
  private static final class Damaging extends ClassLoader {
    private final Class<?> victim;
    private final UnaryOperator<byte[]> damage;

    Damaging(Class<?> victim, UnaryOperator<byte[]> damage) {
      super(BadClassesTest.class.getClassLoader());
      this.victim = victim;
      this.damage = damage;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.equals(Caller.class.getName()) && !name.equals(Callee.class.getName())) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      byte[] bytes = bytesOf(name.replace('.', '/') + ".class");
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
      byte[] bytes = bytesOf(name);
      return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    private byte[] bytesOf(String resource) {
      try (InputStream file = getParent().getResourceAsStream(resource)) {
        byte[] bytes = file == null ? null : file.readAllBytes();
        return resource.endsWith("$" + victim.getSimpleName() + ".class")
            ? damage.apply(bytes)
            : bytes;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Test
  void aWholeClassRuns() throws ReflectiveOperationException {
    int[] out = new int[2];
    load(Callee.class, bytes -> bytes, out).execute(2);
    assertArrayEquals(new int[] {7, 7}, out);
  }

  @Test
  void aTruncatedClassIsNamed() throws ReflectiveOperationException {
    assertNames("Callee", Callee.class, bytes -> Arrays.copyOf(bytes, bytes.length / 2));
  }

  @Test
  void aCorruptClassIsNamed() throws ReflectiveOperationException {
    assertNames(
        "Callee",
        Callee.class,
        bytes -> {
          Arrays.fill(bytes, 10, 20, (byte) 0xEE);
          return bytes;
        });
  }

  @Test
  void aMissingClassIsNamed() throws ReflectiveOperationException {
    assertNames(
        "Absent",
        Caller.class,
        bytes -> new String(bytes, ISO_8859_1).replace("Callee", "Absent").getBytes(ISO_8859_1));
  }

  private static void assertNames(String name, Class<?> victim, UnaryOperator<byte[]> damage)
      throws ReflectiveOperationException {
    int[] out = {1, 2};
    Kernel kernel = load(victim, damage, out);
    String message = assertThrows(RuntimeException.class, () -> kernel.execute(2)).getMessage();
    assertTrue(message.contains(name), message);
    assertArrayEquals(new int[] {1, 2}, out);
  }

  private static Kernel load(Class<?> victim, UnaryOperator<byte[]> damage, int[] out)
      throws ReflectiveOperationException {
    return (Kernel)
        new Damaging(victim, damage)
            .loadClass(Caller.class.getName())
            .getConstructor(int[].class)
            .newInstance(out);
  }
}
