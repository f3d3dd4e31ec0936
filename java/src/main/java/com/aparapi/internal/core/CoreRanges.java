package com.aparapi.internal.core;

import com.aparapi.Range;
import org.jvm2spirv.core.WorkRange;

/** Converts Aparapi's ranges to the core's. */
public final class CoreRanges {
  private CoreRanges() {}

  /** The range with its groups. Throws if it is negative, or if they do not divide it. */
  public static WorkRange of(Range range) {
    int dimensions = range.getDims();
    return withoutGroups(range)
        .inGroups(
            range.getLocalSize(0),
            dimensions > 1 ? range.getLocalSize(1) : 1,
            dimensions > 2 ? range.getLocalSize(2) : 1);
  }

  /** The range's work-items alone. */
  public static WorkRange withoutGroups(Range range) {
    int dimensions = range.getDims();
    return new WorkRange(
        dimensions,
        range.getGlobalSize(0),
        dimensions > 1 ? range.getGlobalSize(1) : 1,
        dimensions > 2 ? range.getGlobalSize(2) : 1,
        0,
        0,
        0);
  }
}
