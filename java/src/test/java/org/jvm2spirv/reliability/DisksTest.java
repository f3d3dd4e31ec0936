package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.aparapi.Range;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvm2spirv.core.jni.Drivers;
import org.jvm2spirv.core.jni.NativeLibrary;

/** Full, read-only and noexec disks. Each is a tmpfs that only the child JVM sees. */
@Tag("all")
class DisksTest {
  private static final String LIBRARY = "libjvm2spirv.so";

  @TempDir Path disk;
  @TempDir Path elsewhere;

  @BeforeEach
  void needsItsOwnMounts() throws Exception {
    Process trial = new ProcessBuilder(mounting("ro")).start();
    assumeTrue(trial.waitFor() == 0, "this system lets no user mount a tmpfs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ro", "noexec", "size=4k"})
  void badHomeCostsOnlyTheCompile(String options) throws Exception {
    withFolders(options, elsewhere, "-Djvm2spirv.cache=").expectOk(Stir.class);
  }

  @ParameterizedTest
  @CsvSource({"ro, Read-only file system", "noexec, failed to map", "size=1m, No space left"})
  void libraryIsUnpackedWhereItCanBe(String options, String reason) throws Exception {
    String path = packLibrary() + File.pathSeparator + System.getProperty("java.class.path");
    assertEquals("", withFolders(options, elsewhere, "-cp", path).run(0, Loading.class));
    String printed = withFolders(options, disk, "-cp", path).run(0, Loading.class);
    assertTrue(printed.contains(reason) && printed.contains("not mounted noexec"), printed);
  }

  @ParameterizedTest
  @CsvSource({"ro, cannot be written", "noexec, is mounted noexec", "size=1m, is on a full disk"})
  void poclWithNoFolderIsOneClearMessage(String options, String reason) throws Exception {
    String printed = poclIn(options).run(1, Stir.class);
    assertTrue(printed.contains("PoCL compiles in " + disk + ", which " + reason), printed);
  }

  @Test
  void poclsDiskFillsBetweenLaunches() throws Exception {
    poclIn("size=16m").expectOk(Filling.class, disk.resolve("filler"));
  }

  private ChildJvm poclIn(String options) {
    assumeTrue(Drivers.devices().stream().anyMatch(each -> each.name().startsWith("cpu-")));
    return new ChildJvm("-Djvm2spirv.device=cpu-")
        .environment("POCL_CACHE_DIR", disk)
        .through(mounting(options));
  }

  private ChildJvm withFolders(String options, Path temp, String... more) {
    return new ChildJvm(more)
        .options("-Duser.home=" + disk, "-Djava.io.tmpdir=" + temp)
        .environment("XDG_CACHE_HOME", disk)
        .environment("TMPDIR", temp)
        .through(mounting(options));
  }

  private String[] mounting(String options) {
    String script = "mount -t tmpfs -o " + options + " none \"$0\" && exec \"$@\"";
    return new String[] {"unshare", "--map-root-user", "--mount", "sh", "-c", script, "" + disk};
  }

  /** A class path entry that holds the library as the packaged jar does. */
  private Path packLibrary() throws IOException {
    Path entry = elsewhere.resolve("packed");
    Path jni = entry.resolve("org/jvm2spirv/core/jni");
    byte[] bytes = Files.readAllBytes(ChildJvm.built("lib/jvm2spirv/" + LIBRARY));
    Files.write(Files.createDirectories(jni.resolve("linux-x86_64")).resolve(LIBRARY), bytes);
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    Files.writeString(
        jni.resolve("native.properties"),
        "id=test%nfiles=%s%n%1$s.size=%d%n%1$s.crc32=%x%n"
            .formatted(LIBRARY, bytes.length, checksum.getValue()));
    return entry;
  }

  static final class Loading {
    public static void main(String[] args) {
      System.out.println(NativeLibrary.problem());
    }
  }

  static final class Filling {
    public static void main(String[] args) throws IOException {
      Stir kernel = new Stir(64);
      kernel.runAndCheck();
      Path filler = Path.of(args[0]);
      try (OutputStream out = Files.newOutputStream(filler)) {
        assertThrows(IOException.class, () -> out.write(new byte[16 << 20]));
      }
      kernel.runAndCheck();
      Range newGroup = Range.create(63, 7);
      Exception refusal = assertThrows(RuntimeException.class, () -> kernel.execute(newGroup));
      assertTrue(refusal.getMessage().contains("full disk"), refusal.getMessage());
      Files.delete(filler);
      kernel.execute(newGroup);
      System.out.println("ok");
    }
  }
}
