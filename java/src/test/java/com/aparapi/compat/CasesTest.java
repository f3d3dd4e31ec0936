package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvm2spirv.core.ComputeDevice;
import org.jvm2spirv.core.Devices;

/** Runs each program in {@code resources/aparapi/cases}, which prints "ok" if all is well. */
class CasesTest {
  private static final Path SOURCES = Programs.RESOURCES.resolve("cases");

  @TempDir static Path classes;

  static List<String> cases() throws IOException {
    try (Stream<Path> files = Files.list(SOURCES)) {
      return files
          .map(file -> file.getFileName().toString().replace(".java", ""))
          .filter(name -> !name.equals("Check"))
          .sorted()
          .toList();
    }
  }

  @BeforeAll
  static void compile() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    arguments.addAll(List.of("-sourcepath", SOURCES.toString(), "-d", classes.toString()));
    cases().forEach(name -> arguments.add(SOURCES.resolve(name + ".java").toString()));
    assertEquals(
        0,
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(System.out, System.err, arguments.toArray(String[]::new)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void onTheBestDevice(String name) throws Exception {
    assertPrintsOk("-Djvm2spirv.fallback=never", name);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void onTheThreadPool(String name) throws Exception {
    assertPrintsOk("-Dcom.aparapi.executionMode=JTP", "-Dcheck.anyDevice=true", name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ReportedBooleanField", "ReportedLocalReduction", "ReportedRowMaximum"})
  void onEachUsableDevice(String name) throws Exception {
    assertFalse(Devices.ranked().isEmpty());
    for (ComputeDevice device : Devices.ranked()) {
      assertPrintsOk("-Djvm2spirv.fallback=never", "-Djvm2spirv.device=" + device.name(), name);
    }
  }

  private static void assertPrintsOk(String... arguments) throws Exception {
    Programs.Result result = Programs.run(classes, Map.of(), arguments);
    assertEquals("ok\n", result.out(), result.err());
    assertEquals(0, result.status());
  }
}
