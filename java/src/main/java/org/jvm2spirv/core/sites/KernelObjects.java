package org.jvm2spirv.core.sites;

/** The objects of a launch that has just ended, as a recipe names them. */
public interface KernelObjects {
  /** The object at a step of the reach. */
  Object atStep(int step);

  /** The object that a handle names. */
  Object withHandle(int handle);
}
