package org.jvm2spirv;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jvm2spirv.algorithms.Sequence;
import org.jvm2spirv.core.WorkRange;

/** The ints from 0 up to a size, each of which is a work-item. */
public final class IntRange extends IntValues {
  private final WorkRange range;

  IntRange(Accelerator accelerator, WorkRange range) {
    super(accelerator, Sequence.indices(range.sizeX()), IntRange.class);
    this.range = range;
  }

  @Override
  public void forEach(IntConsumer action) {
    accelerator.run(new Task.Line(action), range);
  }

  /** Starts {@link #forEach} on the accelerator's own {@link LaunchQueue}. */
  public CompletableFuture<Profile> forEachAsync(IntConsumer action) {
    return accelerator.runAsync(new Task.Line(action), range);
  }
}
