package org.jvm2spirv.core.sites;

import java.util.Arrays;
import java.util.List;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.jni.Outcome;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;

/** Turns what a kernel recorded into its prints and its exception. */
public final class Sites {
  /** A failure has its site and three ids before its words. */
  private static final int FAILURE_HEADER = 4;

  private final List<JsonObject> sites;
  private final ClassCatalog catalog;

  /** Takes the {@code sites} of a kernel interface. */
  public Sites(List<JsonObject> sites, ClassCatalog catalog) {
    this.sites = sites;
    this.catalog = catalog;
  }

  /** Prints what the launch printed, and then throws what it threw, even a checked exception. */
  public void report(Outcome outcome, int dimensions, KernelObjects objects) {
    long[] output = outcome.output();
    for (int at = 0; output != null && at < output.length; at += 1 + wordsAt(output[at])) {
      evaluate(output[at], output, at + 1, objects);
    }
    if (outcome.outputLost()) {
      System.err.println(
          "jvm2spirv: the kernel printed more than fits its buffer; the rest is lost");
    }
    long[] failure = outcome.failure();
    if (failure != null) {
      Throwable thrown = (Throwable) evaluate(failure[0], failure, FAILURE_HEADER, objects);
      int[] id = {(int) failure[1], (int) failure[2], (int) failure[3]};
      FailedWorkItem.attach(thrown, Arrays.copyOf(id, dimensions));
      Sites.<RuntimeException>throwUnchecked(thrown);
    }
  }

  private int wordsAt(long site) {
    return (int) sites.get((int) site).number("words");
  }

  private Object evaluate(long site, long[] record, int start, KernelObjects objects) {
    long[] words = Arrays.copyOfRange(record, start, start + wordsAt(site));
    return new Recipe(words, objects, catalog).evaluate(sites.get((int) site).get("recipe"));
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwUnchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
