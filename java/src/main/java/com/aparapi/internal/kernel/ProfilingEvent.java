package com.aparapi.internal.kernel;

/** The stages of an execution. All compiling counts toward {@link #OPENCL_COMPILED}. */
public enum ProfilingEvent {
  START,
  CLASS_MODEL_BUILT,
  INIT_JNI,
  OPENCL_GENERATED,
  OPENCL_COMPILED,
  PREPARE_EXECUTE,
  EXECUTED;

  public static String[] getStagesNames() {
    ProfilingEvent[] events = values();
    String[] names = new String[events.length];
    for (ProfilingEvent event : events) {
      names[event.ordinal()] = event.name();
    }
    return names;
  }
}
