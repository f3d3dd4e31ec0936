package org.jvm2spirv.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.differential.Javac;
import org.jvm2spirv.fuzz.Trials.Verdict;
import org.jvm2spirv.fuzz.grammar.Grammar;

/** The programs of one seed: written, then run, then shrunk if they differ. */
final class Campaign {
  /** Enough to keep javac warm, and few enough to keep its memory small. */
  private static final int PROGRAMS_PER_COMPILE = 60;

  /** How many times as many programs are searched for a feature that has not occurred. */
  private static final int LOOK_AHEAD = 8;

  private final Grammar grammar;
  private final long seed;
  private final Coverage coverage;
  private final Corpus corpus;
  private final Map<String, Program> programs = new LinkedHashMap<>();

  Campaign(Grammar grammar, long seed, Path folder) {
    this.grammar = grammar;
    this.seed = seed;
    this.coverage = new Coverage(grammar);
    this.corpus = new Corpus(folder);
  }

  /**
   * Writes the first programs that hold so many kernels, and later ones that have what they lack.
   */
  void writeKernels(int kernels) throws IOException {
    int next = 0;
    while (kernelCount() < kernels) {
      List<Integer> numbers = new ArrayList<>();
      for (int total = kernelCount(); total < kernels; total += Family.of(next++).kernels) {
        numbers.add(next);
      }
      writePrograms(numbers);
    }
    for (int number = next; number < next * LOOK_AHEAD; number++) {
      List<String> missing = coverage.missing();
      // Only javac can tell which opcodes a program has, and the language's have the most.
      if (coverage.lacksOpcode() && Family.of(number) == Family.LANGUAGE
          || !missing.isEmpty()
              && Program.generate(grammar, seed, number).features().anyMatch(missing::contains)) {
        writePrograms(List.of(number));
      }
    }
  }

  void writePrograms(List<Integer> numbers) throws IOException {
    for (int start = 0; start < numbers.size(); start += PROGRAMS_PER_COMPILE) {
      write(
          numbers.stream()
              .skip(start)
              .limit(PROGRAMS_PER_COMPILE)
              .map(number -> Program.generate(grammar, seed, number))
              .toList());
    }
  }

  /** Leaves out, and names, the rare program that javac itself crashes on. */
  private void write(List<Program> some) throws IOException {
    try {
      corpus.add(some);
    } catch (Javac.Crash e) {
      if (some.size() == 1) {
        System.out.println("left out " + some.get(0).packageName() + ": javac crashes on it");
      } else {
        write(some.subList(0, some.size() / 2));
        write(some.subList(some.size() / 2, some.size()));
      }
      return;
    }
    for (Program program : some) {
      programs.put(program.packageName(), program);
      coverage.add(program, corpus.folderOf(program));
    }
  }

  private int kernelCount() {
    return programs.values().stream().mapToInt(p -> p.kernels().children().size()).sum();
  }

  Coverage coverage() {
    return coverage;
  }

  /** Returns the verdicts of the programs that differ. */
  List<Verdict> run(int threads) {
    return Replay.run(corpus.root(), List.copyOf(programs.keySet()), threads);
  }

  /** Returns a report with a small program, which is left under "shrunk" in the folder. */
  String shrink(Verdict verdict, Duration patience) throws IOException {
    Corpus shrunk = new Corpus(corpus.root().resolve("shrunk"));
    return new Reducer(shrunk, programs.get(verdict.program()), verdict, patience).reduce(grammar);
  }
}
