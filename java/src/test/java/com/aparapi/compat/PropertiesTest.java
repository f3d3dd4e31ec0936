package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.Kernel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** System properties, and a machine with no OpenCL. */
class PropertiesTest {
  private static final String RESULT = Arrays.toString(Numbering.EXPECTED);

  @TempDir Path folder;

  static final class Program {
    public static void main(String[] arguments) {
      Numbering numbering = new Numbering();
      Kernel kernel = numbering.execute(8).execute(8);
      System.out.println(
          kernel.getExecutionMode()
              + " "
              + kernel.getTargetDevice().getType()
              + " "
              + Arrays.toString(numbering.out));
    }
  }

  @Test
  void withNoOpenClAKernelWarnsOnceOrThrows() throws Exception {
    Map<String, String> noDrivers =
        Map.of(
            "OCL_ICD_VENDORS",
            Files.createTempDirectory(folder, "vendors").toString(),
            "OCL_ICD_FILENAMES",
            "");
    Programs.Result warned = run(noDrivers, "-Djvm2spirv.fallback=warn");
    assertEquals("AUTO JTP " + RESULT + "\n", warned.out());
    assertEquals(
        1, warned.err().lines().filter(line -> line.startsWith("WARNING")).count(), warned.err());
    assertTrue(warned.err().contains("OpenCL"), warned.err());

    Programs.Result refused = run(noDrivers, "-Djvm2spirv.fallback=never");
    assertEquals(1, refused.status());
    assertTrue(refused.err().contains("OpenCL"), refused.err());

    assertEquals(
        "", run(noDrivers, "-Djvm2spirv.fallback=warn", "-Dcom.aparapi.logLevel=SEVERE").err());
  }

  @Test
  void theExecutionModeIsAList() throws Exception {
    assertEquals(
        "SEQ SEQ " + RESULT + "\n",
        run(Map.of(), "-Djvm2spirv.fallback=warn", "-Dcom.aparapi.executionMode=acc,SEQ").out());
    assertTrue(
        run(Map.of(), "-Dcom.aparapi.executionMode=TPU")
            .err()
            .contains("-Dcom.aparapi.executionMode=TPU"));
  }

  @Test
  void theReportingPropertiesPrint() throws Exception {
    Programs.Result result =
        run(
            Map.of(),
            Stream.of(
                    "enableExecutionModeReporting",
                    "dumpProfilesOnExit",
                    "dumpProfileOnExecution",
                    "dumpFlags",
                    "enableProfilingCSV",
                    "enableVerboseJNI",
                    "enableShowGeneratedOpenCL",
                    "enable.NEW")
                .map(name -> "-Dcom.aparapi." + name + "=true")
                .toArray(String[]::new));
    for (String text :
        List.of(
            RESULT,
            "Numbering ran on " + Target.openCl().getShortDescription(),
            "OPENCL_COMPILED",
            "Mean times",
            "com.aparapi.enableNEW=true",
            "--emit=llvm")) {
      assertTrue(result.out().contains(text), result.out() + result.err());
    }
    assertTrue(result.err().contains("bytesUploaded"), result.err());
    try (Stream<Path> files = Files.list(folder)) {
      Path table = files.filter(file -> file.toString().endsWith(".csv")).findAny().orElseThrow();
      assertEquals(3, Files.readAllLines(table).size());
    }
  }

  private Programs.Result run(Map<String, String> environment, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.add(Program.class.getName());
    return Programs.run(folder, environment, arguments.toArray(String[]::new));
  }
}
