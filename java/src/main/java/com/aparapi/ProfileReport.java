package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.internal.kernel.KernelProfile;
import com.aparapi.internal.kernel.ProfilingEvent;
import java.util.List;

/** The times, in milliseconds, of one thread's last execution of a kernel class on a device. */
public final class ProfileReport {
  private static final List<String> STAGES = List.of(ProfilingEvent.getStagesNames());

  private final long threadId;
  private final Class<? extends Kernel> kernelClass;
  private final Device device;
  private final long[] nanos = new long[STAGES.size()];
  private long id;

  public ProfileReport(long threadId, Class<? extends Kernel> kernelClass, Device device) {
    this.threadId = threadId;
    this.kernelClass = kernelClass;
    this.device = device;
  }

  /** Takes the time at which each {@link ProfilingEvent} happened, in nanoseconds. */
  public void setProfileReport(long id, long[] nanos) {
    this.id = id;
    System.arraycopy(nanos, 0, this.nanos, 0, this.nanos.length);
  }

  /** Counts the thread's executions on the device, from 1. */
  public long getReportId() {
    return id;
  }

  public long getThreadId() {
    return threadId;
  }

  public Class<? extends Kernel> getKernelClass() {
    return kernelClass;
  }

  public Device getDevice() {
    return device;
  }

  public List<String> getStageNames() {
    return STAGES;
  }

  public int getNumberOfStages() {
    return STAGES.size();
  }

  public String getStageName(int stage) {
    return STAGES.get(stage);
  }

  /** The time from the stage before to this one. */
  public double getElapsedTime(int stage) {
    return stage == 0 ? 0 : getElapsedTime(stage - 1, stage);
  }

  public double getElapsedTime(int from, int to) {
    return (nanos[to] - nanos[from]) / KernelProfile.MILLION;
  }

  /** The whole execution, compiling included. */
  public double getExecutionTime() {
    return getElapsedTime(0, ProfilingEvent.EXECUTED.ordinal());
  }

  /** The part of the execution that went to compiling. */
  public double getConversionTime() {
    return getElapsedTime(0, ProfilingEvent.PREPARE_EXECUTE.ordinal());
  }

  @Override
  public ProfileReport clone() {
    ProfileReport copy = new ProfileReport(threadId, kernelClass, device);
    copy.setProfileReport(id, nanos);
    return copy;
  }
}
