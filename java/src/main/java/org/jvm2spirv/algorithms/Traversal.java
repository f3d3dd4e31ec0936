package org.jvm2spirv.algorithms;

import org.jvm2spirv.Grid;
import org.jvm2spirv.core.KernelRefusedException;

/** Gives each word of a sequence a work-item of its own. */
public final class Traversal {
  /** Ids are ints, so a longer sequence takes several launches. */
  private static final int MOST_ITEMS = 1 << 30;

  private Traversal() {}

  /** Hands every word to the sink. */
  public static void run(Machine machine, Sequence source, Sink sink) {
    launch(machine, source, sink, 0);
    try {
      for (long base = MOST_ITEMS; base < source.length(); base += MOST_ITEMS) {
        launch(machine, source, sink, base);
      }
    } catch (KernelRefusedException late) {
      // A refusal would have the caller start over, and so repeat what the sink has done.
      throw new IllegalStateException("only a part of the range has run", late);
    }
  }

  private static void launch(Machine machine, Sequence source, Sink sink, long base) {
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
