package org.jvm2spirv.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jvm2spirv.fuzz.Trials.Verdict;
import org.jvm2spirv.fuzz.grammar.Grammar;

/** The command that writes random kernels and checks them. */
public final class Fuzz {
  private static final String USAGE =
      """
      usage: Fuzz [OPTION=VALUE...]
        --seed=1             decides every kernel and its data
        --kernels=300        how many to write
        --programs=N,...     write these programs of the seed instead
        --without=NAME,...   leave out the features whose names begin so
        --folder=PATH        where the programs go
        --threads=N          how many run at once; with 0, none runs (see Replay)
        --shrink=60          the most seconds to spend on each program that differs
      """;

  private final Map<String, String> options =
      new TreeMap<>(
          Map.of(
              "--seed", "1",
              "--kernels", "300",
              "--programs", "",
              "--without", "",
              "--folder", "build/random-kernels",
              "--threads", String.valueOf(Runtime.getRuntime().availableProcessors()),
              "--shrink", "60"));

  private Fuzz() {}

  /** Exits with 1 if a kernel differs from the JVM. */
  public static void main(String[] arguments) throws IOException {
    Fuzz fuzz = new Fuzz();
    for (String argument : arguments) {
      String[] pair = argument.split("=", 2);
      if (pair.length < 2 || fuzz.options.replace(pair[0], pair[1]) == null) {
        System.err.print(USAGE);
        System.exit(2);
      }
    }
    System.exit(fuzz.run() ? 0 : 1);
  }

  private boolean run() throws IOException {
    Grammar grammar = new Grammar(Set.copyOf(list("--without")));
    long seed = Long.parseLong(options.get("--seed"));
    Campaign campaign = new Campaign(grammar, seed, Path.of(options.get("--folder")));
    if (list("--programs").isEmpty()) {
      campaign.writeKernels(number("--kernels"));
    } else {
      campaign.writePrograms(list("--programs").stream().map(Integer::valueOf).toList());
    }
    System.out.println(campaign.coverage());
    if (number("--threads") == 0) {
      return true;
    }
    List<Verdict> failures = campaign.run(number("--threads"));
    for (Verdict failure : number("--shrink") > 0 ? failures : List.<Verdict>of()) {
      System.out.println(campaign.shrink(failure, Duration.ofSeconds(number("--shrink"))));
    }
    return failures.isEmpty();
  }

  private int number(String option) {
    return Integer.parseInt(options.get(option));
  }

  private List<String> list(String option) {
    return Stream.of(options.get(option).split(",")).filter(word -> !word.isEmpty()).toList();
  }
}
