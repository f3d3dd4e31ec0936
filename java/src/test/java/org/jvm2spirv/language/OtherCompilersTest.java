package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvm2spirv.differential.Javac;
import org.jvm2spirv.differential.KernelLoader;

/** Kernels from each compiler for the JVM, written as its users write. */
@Tag("all")
class OtherCompilersTest {
  private static final Path ROOT = Path.of(System.getProperty("jvm2spirv.root"));
  private static final Path SOURCES = ROOT.resolve("java/src/test/resources/compilers");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private static final String ECJ = "org.eclipse.jdt:ecj:3.46.100";
  private static final String KOTLIN = "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.4.21";
  private static final String KOTLIN_LIBRARY = "org.jetbrains.kotlin:kotlin-stdlib:2.4.21";
  private static final String JACOCO = "org.jacoco:org.jacoco.cli:0.8.16";
  private static final String JACOCO_AGENT = "org.jacoco:org.jacoco.agent:0.8.16";

  @TempDir Path folder;

  static Stream<Arguments> releases() {
    return IntStream.rangeClosed(8, Runtime.version().feature())
        .boxed()
        .flatMap(release -> Stream.of("-g", "-g:none").map(debug -> Arguments.of(release, debug)));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void javac(int release, String debug) {
    Javac.compile(javaSources(release), folder, "--release", String.valueOf(release), debug);
    checkJava(release, List.of(folder));
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 17, 21})
  void ecj(int wanted) throws IOException, InterruptedException {
    int release = Math.min(wanted, Runtime.version().feature());
    List<Object> arguments = new ArrayList<>(javaSources(release));
    arguments.addAll(List.of("-" + release, "-nowarn", "-cp", CLASS_PATH, "-d", folder));
    java(fetch(ECJ), "org.eclipse.jdt.internal.compiler.batch.Main", arguments.toArray());
    checkJava(release, List.of(folder));
  }

  @Test
  void kotlinc() throws IOException, InterruptedException {
    String library = fetch(KOTLIN_LIBRARY);
    java(
        fetch(KOTLIN),
        "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
        "-no-stdlib",
        "-no-reflect",
        "-cp",
        library + File.pathSeparator + CLASS_PATH,
        "-d",
        folder,
        SOURCES.resolve("KotlinCases.kt"));
    check("KotlinCases", withFolder(library));
  }

  @ParameterizedTest
  @CsvSource({
    "org.scala-lang:scala-compiler:2.13.18, scala.tools.nsc.Main",
    "org.scala-lang:scala3-compiler_3:3.3.9, dotty.tools.dotc.Main"
  })
  void scalac(String artifact, String main) throws IOException, InterruptedException {
    String compiler = fetch(artifact);
    String path = compiler + File.pathSeparator + CLASS_PATH;
    java(compiler, main, "-classpath", path, "-d", folder, SOURCES.resolve("ScalaCases.scala"));
    check("ScalaCases", withFolder(compiler));
  }

  /** JaCoCo finds its probes through a static field in Java 8, and a dynamic constant from 11. */
  @ParameterizedTest
  @ValueSource(ints = {8, 17})
  void jacoco(int release, @TempDir Path plain) throws IOException, InterruptedException {
    Javac.compile(javaSources(release), plain, "--release", String.valueOf(release), "-g");
    java(fetch(JACOCO), "org.jacoco.cli.internal.Main", "instrument", plain, "--dest", folder);
    Path runtime = plain.resolve("jacocoagent.jar");
    try (KernelLoader agent = new KernelLoader(withFolder(fetch(JACOCO_AGENT)));
        var jar = agent.getResourceAsStream("jacocoagent.jar")) {
      Files.copy(jar, runtime);
    }
    Files.writeString(folder.resolve("jacoco-agent.properties"), "output=none");
    checkJava(release, List.of(folder, runtime));
  }

  private static List<Path> javaSources(int release) {
    return IntStream.of(8, 17, 21)
        .filter(level -> level <= release)
        .mapToObj(level -> SOURCES.resolve("Java" + level + "Cases.java"))
        .toList();
  }

  private static void checkJava(int release, List<Path> classPath) {
    for (Path source : javaSources(release)) {
      check(source.getFileName().toString().replace(".java", ""), classPath);
    }
  }

  private static void check(String className, List<Path> classPath) {
    try (KernelLoader loader = new KernelLoader(classPath)) {
      Cases.checkAll(loader.twins(className, Cases.class));
    }
  }

  private List<Path> withFolder(String classPath) {
    Stream<Path> jars = Stream.of(classPath.split(File.pathSeparator)).map(Path::of);
    return Stream.concat(Stream.of(folder), jars).toList();
  }

  private static String fetch(String artifact) throws IOException, InterruptedException {
    return run(List.of(ROOT.resolve("dev").toString(), "classpath", artifact)).strip();
  }

  private static void java(String classPath, String main, Object... arguments)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, main));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    run(command);
  }

  private static String run(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
