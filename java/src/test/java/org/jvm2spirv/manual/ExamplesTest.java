package org.jvm2spirv.manual;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each program in examples/ on a device, and compares it with a run on Java threads. */
class ExamplesTest {
  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    List<Path> sources = Programs.filesIn(Programs.ROOT.resolve("examples"), ".java");
    Programs.compile(sources, folder, "--release", "17", "-Xlint:all,-path", "-Werror");
  }

  @Test
  void rayTracer() throws Exception {
    assertSamePicture("RayTracer", picture(), "96");
  }

  @Test
  void mandelbrot() throws Exception {
    assertSamePicture("Mandelbrot", picture(), "96");
  }

  @Test
  void imageFilter() throws Exception {
    String input = folder.resolve("input.png").toString();
    onThreads("RayTracer", input, "64");
    assertSamePicture("ImageFilter", input, picture());
  }

  @Test
  void bodies() throws Exception {
    assertSameOutput("NBody", "67", "4");
  }

  @Test
  void tiledMatmul() throws Exception {
    assertTrue(Programs.run(folder, "TiledMatmul", "37").get(1).endsWith(": true"));
  }

  @Test
  void clusters() throws Exception {
    assertSameOutput("KMeans", "1001");
  }

  @Test
  void life() throws Exception {
    // The R-pentomino's population in its tenth generation.
    assertEquals("alive: 11", Programs.run(folder, "Life", "32", "10").get(1));
  }

  @Test
  void demo() throws Exception {
    String printed = String.join("\n", Programs.run(folder, "Demo", picture(), "96"));
    assertEquals(4, printed.lines().filter(line -> line.startsWith("  ok: ")).count(), printed);
    assertFalse(printed.contains("Java threads"), printed);
  }

  @Test
  @Tag("all")
  void kotlin() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    String path =
        String.join(
            File.pathSeparator,
            fetch("org.jetbrains.kotlin:kotlin-stdlib:2.4.21"),
            System.getProperty("java.class.path"),
            folder.toString());
    Programs.execute(
        java,
        "-cp",
        fetch("org.jetbrains.kotlin:kotlin-compiler-embeddable:2.4.21"),
        "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
        "-no-stdlib",
        "-no-reflect",
        "-cp",
        path,
        "-d",
        folder,
        Programs.ROOT.resolve("examples/Integral.kt"));
    List<String> lines =
        Programs.execute(java, "-Djvm2spirv.fallback=never", "-cp", path, "IntegralKt");
    assertEquals(
        List.of("pi is about 3.141593", "Extent(least=0.0, greatest=62.0)"), lines.subList(1, 3));
  }

  @Test
  @Tag("soak")
  void spark() throws Exception {
    List<String> lines = Programs.execute(Programs.ROOT.resolve("examples/spark/run.sh"), 10_000);
    assertTrue(lines.contains("primes: 1229"), lines.toString());
    assertEquals(2, lines.stream().filter(line -> line.contains(" in process ")).count());
  }

  private static String fetch(String artifact) throws IOException, InterruptedException {
    return Programs.execute(Programs.ROOT.resolve("dev"), "classpath", artifact).get(0);
  }

  private static String picture() {
    return folder.resolve("picture.png").toString();
  }

  private static int[] pixels() throws IOException {
    BufferedImage image = ImageIO.read(Path.of(picture()).toFile());
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  private static void assertSamePicture(String name, String... arguments) throws Exception {
    onThreads(name, arguments);
    int[] expected = pixels();
    assertTrue(Arrays.stream(expected).distinct().count() > 50, "the picture is nearly blank");
    assertTrue(Path.of(picture()).toFile().delete());
    onDevice(name, arguments);
    assertArrayEquals(expected, pixels());
  }

  private static void assertSameOutput(String name, String... arguments) throws Exception {
    assertEquals(onThreads(name, arguments), onDevice(name, arguments));
  }

  private static List<String> onDevice(String name, String... arguments) throws Exception {
    List<String> lines = Programs.run(folder, name, arguments);
    assertNotEquals("on Java threads", lines.get(0));
    return lines.subList(1, lines.size());
  }

  private static List<String> onThreads(String name, String... arguments) throws Exception {
    Properties saved = (Properties) System.getProperties().clone();
    System.setProperty("jvm2spirv.device", "no such device");
    System.setProperty("jvm2spirv.fallback", "warn");
    try {
      List<String> lines = Programs.run(folder, name, arguments);
      assertEquals("on Java threads", lines.get(0));
      return lines.subList(1, lines.size());
    } finally {
      System.setProperties(saved);
    }
  }
}
