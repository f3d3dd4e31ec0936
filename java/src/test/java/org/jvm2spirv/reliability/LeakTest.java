package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.jni.NativeLibrary;

/** What is dropped is freed: kernels, memories and class loaders. */
class LeakTest {
  /** A heap that is all resident from the start, so that growth is native. */
  private static final String[] FIXED_HEAP = {"-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch"};

  @Test
  void someKernelsAndLaunches() throws Exception {
    new ChildJvm(FIXED_HEAP).run(0, Churn.class, 2_000, 4_000);
  }

  @Tag("soak")
  @Test
  void manyKernelsAndLaunches() throws Exception {
    System.out.println(new ChildJvm(FIXED_HEAP).run(0, Churn.class, 100_000, 1_000_000));
    System.out.println(
        new ChildJvm(FIXED_HEAP)
            .environment("JAVA_TOOL_OPTIONS", "-Djvm2spirv.tuning=sharedMemory=0")
            .run(0, Churn.class, 100_000, 1_000_000));
  }

  @Test
  void classLoaders() throws Exception {
    new ChildJvm().expectOk(Loaders.class);
  }

  private static void awaitCollected(String what, BooleanSupplier isGone)
      throws InterruptedException {
    for (int attempt = 0; attempt < 200 && !isGone.getAsBoolean(); attempt++) {
      System.gc();
      Thread.sleep(50);
    }
    assertTrue(isGone.getAsBoolean(), what + " is still there");
  }

  static final class Churn {
    public static void main(String[] args) throws Exception {
      int kernels = Integer.parseInt(args[0]);
      int launches = Integer.parseInt(args[1]);
      new Stir(64).runAndCheck();
      long handles = NativeLibrary.liveHandles();
      churn(kernels / 4, launches / 4, handles);
      final long kilobytes = status("VmRSS:");
      final long threads = status("Threads:");
      final int files = new File("/proc/self/fd").list().length;
      churn(kernels, launches, handles);
      long growth = status("VmRSS:") - kilobytes;
      System.out.println("resident memory grew by " + growth + " KiB");
      // The JIT takes some memory, and starts and stops threads that have files open.
      assertTrue(growth < 16 << 10);
      assertTrue(status("Threads:") <= threads + 4);
      assertTrue(new File("/proc/self/fd").list().length <= files + 4);
    }

    private static void churn(int kernels, int launches, long handles) throws InterruptedException {
      for (int i = 0; i < kernels; i++) {
        Stir kernel = new Stir(64 + i % 64);
        kernel.setExplicit(i % 4 >= 2);
        kernel.execute(64);
        if (i % 2 == 0) {
          kernel.dispose();
        }
        if (i % 16 == 0) {
          Memory.allocate(1 << 20).putInt(0, i);
        }
      }
      Stir kernel = new Stir(64);
      for (int i = 0; i < launches; i++) {
        kernel.runAndCheck();
      }
      awaitCollected("a handle", () -> NativeLibrary.liveHandles() <= handles);
    }

    private static long status(String key) throws IOException {
      return Files.readAllLines(Path.of("/proc/self/status")).stream()
          .filter(line -> line.startsWith(key))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    }
  }

  static final class Loaders {
    public static void main(String[] args) throws Exception {
      new Stir(64).runAndCheck();
      long handles = NativeLibrary.liveHandles();
      // Loaders with a jar each, then loaders with a kernel class each.
      for (boolean ownJar : new boolean[] {true, false}) {
        for (WeakReference<ClassLoader> loader : runInTwoLoaders(ownJar)) {
          awaitCollected("a class loader", () -> loader.refersTo(null));
        }
      }
      awaitCollected("a program", () -> NativeLibrary.liveHandles() == handles);
      System.out.println("ok");
    }

    private static List<WeakReference<ClassLoader>> runInTwoLoaders(boolean ownJar)
        throws Exception {
      try (URLClassLoader first = newLoader(ownJar);
          URLClassLoader second = newLoader(ownJar)) {
        for (ClassLoader loader : List.of(first, second, first)) {
          Class<?> type = loader.loadClass(Stir.class.getName());
          assertEquals(loader, type.getClassLoader());
          var constructor = type.getDeclaredConstructor(int.class);
          var check = type.getDeclaredMethod("runAndCheck");
          constructor.setAccessible(true);
          check.setAccessible(true);
          check.invoke(constructor.newInstance(64));
        }
        return List.of(new WeakReference<>(first), new WeakReference<>(second));
      }
    }

    private static URLClassLoader newLoader(boolean ownJar) throws IOException {
      List<URL> path = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        path.add(Path.of(entry).toUri().toURL());
      }
      ClassLoader withoutKernels =
          new ClassLoader() {
            @Override
            protected Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
              if (name.equals(Stir.class.getName())) {
                throw new ClassNotFoundException(name);
              }
              return super.loadClass(name, resolve);
            }
          };
      return new URLClassLoader(
          path.toArray(new URL[0]), ownJar ? ClassLoader.getPlatformClassLoader() : withoutKernels);
    }
  }
}
