package org.jvm2spirv.algorithms;

import org.jvm2spirv.Grid;

/** Gives each word of a sequence a work-item of its own. */
public final class Traversal {
  /** Ids are ints, so a longer sequence takes several launches. */
  private static final int MOST_ITEMS = 1 << 30;

  private Traversal() {}

  /** Hands every word to the sink. */
  public static void run(Machine machine, Sequence source, Sink sink) {
    for (long done = 0; done < source.length(); done += MOST_ITEMS) {
      long base = done;
      machine.launch(
          Grid.of((int) Math.min(MOST_ITEMS, source.length() - base)),
          item -> {
            long index = base + item.globalId();
            if (source.has(index)) {
              sink.put(index, source.at(index));
            }
          });
    }
  }
}
