package org.jvm2spirv.reliability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvm2spirv.differential.KernelLoader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

/** A running JVM's kernels come from wherever their loaders found them, under any name. */
class ClassPathsTest {
  private static final String NAME = "app/Named";
  private static final String FILE = NAME + ".class";

  @TempDir Path folder;

  @Test
  void twoClassesOfOneName() throws Exception {
    try (KernelLoader first = loader("first.jar", Map.of(FILE, adding(1000)));
        KernelLoader second = loader("second.jar", Map.of(FILE, adding(2000)))) {
      assertEquals(1100, create(first, NAME).applyAsInt(1));
      assertEquals(2100, create(second, NAME).applyAsInt(1));
      assertEquals(1050, create(first, NAME).applyAsInt(2));
    }
  }

  @Test
  void multiReleaseJar() throws Exception {
    Map<String, byte[]> entries =
        Map.ofEntries(
            Map.entry("META-INF/MANIFEST.MF", "Multi-Release: true\n\n".getBytes(UTF_8)),
            Map.entry(FILE, adding(2000)),
            Map.entry("META-INF/versions/17/" + FILE, adding(1000)),
            Map.entry("META-INF/versions/99/" + FILE, adding(3000)));
    try (KernelLoader loader = loader("a 100% #1 jar!.jar", entries)) {
      assertEquals(1100, create(loader, NAME).applyAsInt(1));
    }
  }

  /** As a server's deployment does, before the old classes are dropped. */
  @Test
  void fileReplacedAfterItsClassWasLoaded() throws Exception {
    Path file = Files.createDirectory(folder.resolve("app")).resolve("Named.class");
    Files.write(file, adding(1000));
    try (KernelLoader loader = new KernelLoader(List.of(folder))) {
      IntUnaryOperator kernel = create(loader, NAME);
      Files.write(file, adding(2000));
      assertEquals(1100, kernel.applyAsInt(1));
    }
  }

  @Test
  void anyName() throws Exception {
    String odd = "1 \"é長𝓍\\\0\n\t%s{0}-*";
    byte[] bytes = replace(adding(1000), utf8(NAME), utf8("app/" + odd));
    // The fields' names differ only in characters that no symbol can have.
    List<String> names = List.of("arrayName", "scalarName", "staticName", "methodName");
    for (String name : names) {
      bytes = replace(bytes, utf8(name), utf8(odd + "!?~ ".charAt(names.indexOf(name))));
    }
    byte[] renamed = replace(bytes, utf8("Named.java"), utf8(odd));
    var loader =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.equals("app." + odd)
                ? defineClass(name, renamed, 0, renamed.length)
                : super.findClass(name);
          }
        };
    IntUnaryOperator kernel = create(loader, "app/" + odd);
    assertEquals(1100, kernel.applyAsInt(1));
    StackTraceElement top =
        assertThrows(ArithmeticException.class, () -> kernel.applyAsInt(0)).getStackTrace()[0];
    assertEquals(
        List.of("app." + odd, odd + " ", odd),
        List.of(top.getClassName(), top.getMethodName(), top.getFileName()));
  }

  /** The module opens nothing, and every path has a space and a letter outside ASCII. */
  @Test
  void modulePath() throws Exception {
    ClassWriter info = new ClassWriter(0);
    info.visit(Opcodes.V17, Opcodes.ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = info.visitModule("app", 0, null);
    module.visitRequire("java.base", Opcodes.ACC_MANDATED, null);
    module.visitRequire("org.jvm2spirv", 0, null);
    jar("app.jar", Map.of("module-info.class", info.toByteArray(), FILE, adding(1000)));
    Path ours = Path.of(Kernel.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    // A shell names the folder, which this JVM's locale may be unable to.
    Path script =
        Files.writeString(
            folder.resolve("start.sh"),
            """
            cd "$1" && mkdir "my módules" && mv app.jar "my módules" && ours=$2 && shift 2
            "$@" -cp "" "-Djvm2spirv.cache=$PWD/my cäche" -p "my módules:$ours" -m app/app.Named
            ls "my cäche" | grep -q j2s
            """);
    ChildJvm jvm =
        new ChildJvm("--enable-native-access=org.jvm2spirv")
            .environment("LC_ALL", "C.UTF-8")
            .through("sh", "-e", "" + script, "" + folder, "" + ours);
    assertEquals("1100", jvm.run(0));
  }

  private static IntUnaryOperator create(ClassLoader loader, String name) throws Exception {
    return (IntUnaryOperator)
        loader.loadClass(name.replace('/', '.')).getConstructor().newInstance();
  }

  private KernelLoader loader(String name, Map<String, byte[]> entries) throws IOException {
    return new KernelLoader(List.of(jar(name, entries)));
  }

  private Path jar(String name, Map<String, byte[]> entries) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (var entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    // The JVM, not the jar, would be asked for the classes of a jar that is newer than it.
    return Files.setLastModifiedTime(folder.resolve(name), FileTime.fromMillis(0));
  }

  /** The class file of {@link Named}, as app.Named and with this constant. */
  private static byte[] adding(int constant) throws IOException {
    try (InputStream in = Named.class.getResourceAsStream("Named.class")) {
      byte[] bytes = replace(in.readAllBytes(), integer(1_000_000), integer(constant));
      return replace(bytes, utf8(Named.class.getName().replace('.', '/')), utf8(NAME));
    }
  }

  private static byte[] integer(int value) {
    return ByteBuffer.allocate(4).putInt(value).array();
  }

  private static byte[] utf8(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeUTF(text);
    return bytes.toByteArray();
  }

  private static byte[] replace(byte[] bytes, byte[] old, byte[] with) {
    String all = new String(bytes, ISO_8859_1);
    String sought = new String(old, ISO_8859_1);
    assertTrue(all.contains(sought), sought);
    return all.replace(sought, new String(with, ISO_8859_1)).getBytes(ISO_8859_1);
  }
}
