package org.jvm2spirv.algorithms;

import org.jvm2spirv.Grid;
import org.jvm2spirv.GroupKernel;

/** What an algorithm needs of a device. */
public interface Machine {
  /** The size of every group that walks a part. */
  int GROUP = 256;

  /** The most local memory that such a group uses. */
  int LOCAL_BYTES = 48 * 1024;

  /** The number of cores, or of a GPU's multiprocessors. */
  int computeUnits();

  /** Whether a part is walked by a group rather than by one work-item. */
  boolean prefersGroups();

  /** Runs the kernel and waits. */
  void launch(Grid grid, GroupKernel kernel);
}
