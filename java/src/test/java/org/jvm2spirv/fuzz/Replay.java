package org.jvm2spirv.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jvm2spirv.core.Devices;
import org.jvm2spirv.core.Setting;
import org.jvm2spirv.fuzz.Trials.Verdict;

/** Runs programs that {@link Fuzz} has compiled. It needs no compiler and no library. */
public final class Replay {
  private Replay() {}

  /**
   * Takes the corpus's folder, then the programs to run if not all. Exits with 1 if any differs.
   */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 0) {
      System.err.println("usage: Replay FOLDER [PROGRAM...]");
      System.exit(2);
    }
    Path corpus = Path.of(arguments[0]);
    List<String> programs =
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : programsIn(corpus);
    int threads = Runtime.getRuntime().availableProcessors();
    System.exit(run(corpus, programs, threads).isEmpty() ? 0 : 1);
  }

  private static List<String> programsIn(Path corpus) throws IOException {
    try (Stream<Path> folders = Files.list(corpus)) {
      return folders
          .filter(folder -> Files.exists(folder.resolve("Program.class")))
          .map(folder -> folder.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  /** Prints each difference and the totals, and returns the verdicts of those that differ. */
  static List<Verdict> run(Path corpus, List<String> programs, int threads) {
    System.setProperty(Setting.FALLBACK.property(), "never");
    long start = System.nanoTime();
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Verdict> verdicts;
    try {
      List<CompletableFuture<Verdict>> pending =
          programs.stream()
              .map(name -> CompletableFuture.supplyAsync(() -> runOne(corpus, name), pool))
              .toList();
      verdicts = pending.stream().map(CompletableFuture::join).toList();
    } finally {
      pool.shutdownNow();
    }
    List<Verdict> failed = verdicts.stream().filter(v -> v.mismatch() != null).toList();
    System.out.printf(
        "%s: %d kernels agree with the JVM (%d results, %d exceptions);"
            + " %d of %d programs differ; %d s%n",
        Devices.best().name(),
        verdicts.stream().mapToInt(Verdict::passed).sum(),
        verdicts.stream().mapToInt(Verdict::results).sum(),
        verdicts.stream().mapToInt(Verdict::exceptions).sum(),
        failed.size(),
        verdicts.size(),
        (System.nanoTime() - start) / 1_000_000_000);
    return failed;
  }

  /** A thread takes the program's name, so that a dump or a crash report shows it. */
  private static Verdict runOne(Path corpus, String program) {
    Thread.currentThread().setName(program);
    Verdict verdict = Trials.run(corpus, program);
    if (verdict.mismatch() != null) {
      System.out.printf(
          "%s, kernel %d: %s%n", program, verdict.passed(), verdict.mismatch().getMessage());
    }
    return verdict;
  }
}
