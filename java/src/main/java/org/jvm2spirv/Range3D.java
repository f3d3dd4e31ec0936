package org.jvm2spirv;

import java.util.concurrent.CompletableFuture;
import org.jvm2spirv.core.WorkRange;

/** The cells of a box. Neighbouring columns run side by side, as suits row-major data. */
public final class Range3D {
  private final Accelerator accelerator;
  private final WorkRange range;

  Range3D(Accelerator accelerator, int depth, int height, int width) {
    this.accelerator = accelerator;
    range = WorkRange.of(width, height, depth);
  }

  /** Runs the action for each cell, in no order, and waits. */
  public void forEach(Action action) {
    accelerator.run(new Task.Volume(action), range);
  }

  /** Starts {@link #forEach} on the accelerator's own {@link LaunchQueue}. */
  public CompletableFuture<Profile> forEachAsync(Action action) {
    return accelerator.runAsync(new Task.Volume(action), range);
  }

  /** The work for one cell. */
  @FunctionalInterface
  public interface Action {
    /** Does it. */
    void accept(int layer, int row, int column);
  }
}
