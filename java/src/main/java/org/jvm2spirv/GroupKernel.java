package org.jvm2spirv;

/** A kernel whose work-items cooperate in groups. */
@FunctionalInterface
public interface GroupKernel {
  /** Does the work of one item, which is valid only during the call. */
  void run(WorkItem item);
}
