package org.jvm2spirv.reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvm2spirv.core.jni.Drivers;

/** The kernel cache and the compiler's tools, as whole JVMs meet them. */
class FilesTest {
  @TempDir Path folder;

  @Test
  void cacheIsSharedAndChecked() throws Exception {
    Path cache = folder.resolve("cache");
    String option = "-Djvm2spirv.cache=" + cache;
    List<Process> racing =
        List.of(new ChildJvm(option).start(Stir.class), new ChildJvm(option).start(Stir.class));
    for (Process process : racing) {
      assertEquals("ok", process.inputReader().readLine());
      assertEquals(0, process.waitFor());
    }
    // With no tools, only a hit can work.
    new ChildJvm(option, nativesWith(null)).expectOk(Stir.class);
    try (Stream<Path> entries = Files.list(cache)) {
      for (Path entry : entries.toList()) {
        Files.writeString(entry, "cut short");
      }
    }
    new ChildJvm(option).expectOk(Stir.class);
  }

  @Test
  void cacheThatCannotBeWrittenCostsOnlyTheCompile() throws Exception {
    Path file = Files.createFile(folder.resolve("file"));
    new ChildJvm("-Djvm2spirv.cache=", "-Duser.home=" + file, "-Djava.io.tmpdir=" + folder)
        .environment("XDG_CACHE_HOME", file)
        .environment("TMPDIR", folder)
        .expectOk(Stir.class);
    assertTrue(Files.exists(folder.resolve("jvm2spirv-" + System.getProperty("user.name"))));
  }

  @Test
  void missingTranslatorIsAnException() throws Exception {
    expectTranslatorFault(null);
  }

  @Test
  void dyingTranslatorIsAnException() throws Exception {
    expectTranslatorFault("kill -KILL $$");
  }

  /** The translator gets two minutes. */
  @Tag("soak")
  @Test
  void hangingTranslatorIsAnException() throws Exception {
    expectTranslatorFault("exec sleep 800");
  }

  private void expectTranslatorFault(String script) throws Exception {
    String printed =
        new ChildJvm("-Djvm2spirv.cache=off", nativesWith(script)).run(0, SpirvFault.class);
    assertTrue(printed.contains("llvm-spirv"), printed);
  }

  /** The option for a folder with the library, and this shell script as its translator. */
  private String nativesWith(String script) throws IOException {
    Path natives = Files.createDirectory(folder.resolve("natives"));
    String library = "libjvm2spirv.so";
    Files.copy(ChildJvm.built("lib/jvm2spirv/" + library), natives.resolve(library));
    if (script != null) {
      Files.setPosixFilePermissions(
          Files.writeString(natives.resolve("llvm-spirv"), "#!/bin/sh\n" + script + "\n"),
          PosixFilePermissions.fromString("rwx------"));
    }
    return "-Djvm2spirv.natives=" + natives;
  }

  static final class SpirvFault {
    public static void main(String[] args) {
      System.setProperty(
          "jvm2spirv.device",
          Drivers.devices().stream()
              .filter(device -> device.format().equals("SPIR-V"))
              .findFirst()
              .orElseThrow()
              .name());
      System.out.println(assertThrows(RuntimeException.class, () -> Stir.main(args)));
    }
  }
}
