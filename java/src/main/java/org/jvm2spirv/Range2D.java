package org.jvm2spirv;

import java.util.concurrent.CompletableFuture;
import org.jvm2spirv.core.WorkRange;

/** The cells of a rectangle. Neighbouring columns run side by side, as suits row-major data. */
public final class Range2D {
  private final Accelerator accelerator;
  private final WorkRange range;

  Range2D(Accelerator accelerator, int height, int width) {
    this.accelerator = accelerator;
    range = WorkRange.of(width, height);
  }

  /** Runs the action for each cell, in no order, and waits. */
  public void forEach(Action action) {
    accelerator.run(new Task.Plane(action), range);
  }

  /** Starts {@link #forEach} on the accelerator's own {@link LaunchQueue}. */
  public CompletableFuture<Profile> forEachAsync(Action action) {
    return accelerator.runAsync(new Task.Plane(action), range);
  }

  /** The work for one cell. */
  @FunctionalInterface
  public interface Action {
    /** Does it. */
    void accept(int row, int column);
  }
}
