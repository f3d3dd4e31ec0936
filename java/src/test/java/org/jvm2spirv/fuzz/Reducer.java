package org.jvm2spirv.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jvm2spirv.differential.Mismatch;
import org.jvm2spirv.fuzz.Trials.Verdict;
import org.jvm2spirv.fuzz.grammar.Code;
import org.jvm2spirv.fuzz.grammar.Grammar;

/** Shrinks a program that differs on the device to a small one that differs in the same way. */
final class Reducer {
  private final Corpus corpus;
  private final Program original;
  private final Verdict verdict;
  private final Instant deadline;
  private Mismatch latest;

  /** Works in the corpus, and stops trying when the time is up. */
  Reducer(Corpus corpus, Program original, Verdict verdict, Duration patience) {
    this.corpus = corpus;
    this.original = original;
    this.verdict = verdict;
    this.deadline = Instant.now().plus(patience);
    this.latest = verdict.mismatch();
  }

  /** Leaves the small program in the corpus, and returns its fault and source. */
  String reduce(Grammar grammar) throws IOException {
    Code all = original.kernels();
    Code suspect = Code.sequence(List.of(all.children().get(verdict.passed())));
    Code start = all.children().size() > 1 && showsFault(suspect) ? suspect : all;
    Program small = original.with(new Shrinker(grammar, this::showsFault).shrink(start));
    corpus.add(List.of(small));
    return "%s: %s%n%s".formatted(corpus.folderOf(small), latest.getMessage(), small.source());
  }

  private boolean showsFault(Code kernels) {
    if (Instant.now().isAfter(deadline) || !compiles(original.with(kernels))) {
      return false;
    }
    Mismatch mismatch = Trials.run(corpus.root(), original.packageName()).mismatch();
    if (mismatch == null || mismatch.kind() != latest.kind()) {
      return false;
    }
    latest = mismatch;
    return true;
  }

  private boolean compiles(Program program) {
    try {
      corpus.add(List.of(program));
      return true;
    } catch (IllegalArgumentException invalid) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
