package com.aparapi.compat;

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

  /** Loads both classes afresh, and the callee from changed bytes; null means that it has none. */
  private static final class Damaging extends ClassLoader {
    private final UnaryOperator<byte[]> damage;

    Damaging(UnaryOperator<byte[]> damage) {
      super(BadClassesTest.class.getClassLoader());
      this.damage = damage;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.equals(Caller.class.getName()) && !name.equals(Callee.class.getName())) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      byte[] bytes = bytesOf(name.replace('.', '/') + ".class");
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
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
        return resource.endsWith("$Callee.class") ? damage.apply(bytes) : bytes;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Test
  void aWholeClassRuns() throws ReflectiveOperationException {
    int[] out = new int[2];
    load(bytes -> bytes, out).execute(2);
    assertArrayEquals(new int[] {7, 7}, out);
  }

  @Test
  void aTruncatedClassIsNamed() throws ReflectiveOperationException {
    assertNamesTheCallee(bytes -> Arrays.copyOf(bytes, bytes.length / 2));
  }

  @Test
  void aCorruptClassIsNamed() throws ReflectiveOperationException {
    assertNamesTheCallee(
        bytes -> {
          Arrays.fill(bytes, 10, 20, (byte) 0xEE);
          return bytes;
        });
  }

  @Test
  void aMissingClassIsNamed() throws ReflectiveOperationException {
    assertNamesTheCallee(bytes -> null);
  }

  private static void assertNamesTheCallee(UnaryOperator<byte[]> damage)
      throws ReflectiveOperationException {
    int[] out = {1, 2};
    Kernel kernel = load(damage, out);
    String message = assertThrows(RuntimeException.class, () -> kernel.execute(2)).getMessage();
    assertTrue(message.contains("Callee"), message);
    assertArrayEquals(new int[] {1, 2}, out);
  }

  private static Kernel load(UnaryOperator<byte[]> damage, int[] out)
      throws ReflectiveOperationException {
    return (Kernel)
        new Damaging(damage)
            .loadClass(Caller.class.getName())
            .getConstructor(int[].class)
            .newInstance(out);
  }
}
