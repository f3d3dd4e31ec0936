package org.jvm2spirv.core.jni;

/** Data that stays on a device between launches. */
public interface Resident {
  /** Brings the data to the launch's device, and sets it as that argument. */
  void bind(NativeLaunch launch, int argument, boolean writes);

  /** Called once for each {@link #bind} that returned, when the launch has ended in any way. */
  void unbind(NativeLaunch launch, boolean writes);
}
