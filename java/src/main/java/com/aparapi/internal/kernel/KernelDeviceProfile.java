package com.aparapi.internal.kernel;

import com.aparapi.IProfileReportObserver;
import com.aparapi.Kernel;
import com.aparapi.ProfileReport;
import com.aparapi.device.Device;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntToDoubleFunction;

/**
 * The times of a kernel class on one device, in milliseconds, for each thread and for all. A stage
 * is the ordinal of a {@link ProfilingEvent}. A time of the last thread is NaN before there is one.
 */
public class KernelDeviceProfile {
  private static final int STAGES = ProfilingEvent.values().length;
  private static final int COMPILED = ProfilingEvent.OPENCL_COMPILED.ordinal();

  private final KernelProfile parent;
  private final Class<? extends Kernel> kernelClass;
  private final Device device;

  // Not a ThreadLocal, through which a long-lived thread would keep the kernel's class loaded.
  private final Map<Thread, ThreadTimes> threads = new WeakHashMap<>();
  private final long[] totals = new long[STAGES];
  private long executions;
  private ThreadTimes last;

  public KernelDeviceProfile(
      KernelProfile parent, Class<? extends Kernel> kernelClass, Device device) {
    this.parent = parent;
    this.kernelClass = kernelClass;
    this.device = device;
  }

  /** Notes that the calling thread has reached the stage. The last stage makes a report. */
  public void onEvent(ProfilingEvent event) {
    ThreadTimes times = current();
    // A stage that is skipped takes no time.
    Arrays.fill(times.reached, event.ordinal(), STAGES, System.nanoTime());
    if (event == ProfilingEvent.EXECUTED) {
      report(times);
    }
  }

  /** Not in Aparapi: reports an execution that began at that {@code nanoTime} and ends now. */
  public void onExecuted(long start, long compileNanos) {
    ThreadTimes times = current();
    Arrays.fill(times.reached, 0, COMPILED, start);
    Arrays.fill(times.reached, COMPILED, STAGES, start + compileNanos);
    times.reached[STAGES - 1] = System.nanoTime();
    report(times);
  }

  /** Not in Aparapi: adds the time of compiling with no execution. */
  public synchronized void onCompiled(long nanos) {
    current().totals[COMPILED] += nanos;
    totals[COMPILED] += nanos;
  }

  public WeakReference<ProfileReport> getReportCurrentThread() {
    return current().reference;
  }

  public WeakReference<ProfileReport> getReportLastThread() {
    synchronized (this) {
      return last == null ? null : last.reference;
    }
  }

  public double getElapsedTimeCurrentThread(int stage) {
    return current().report.getElapsedTime(stage);
  }

  public double getElapsedTimeCurrentThread(int from, int to) {
    return current().report.getElapsedTime(from, to);
  }

  public double getElapsedTimeLastThread(int stage) {
    synchronized (this) {
      return last == null ? Double.NaN : last.report.getElapsedTime(stage);
    }
  }

  public double getElapsedTimeLastThread(int from, int to) {
    synchronized (this) {
      return last == null ? Double.NaN : last.report.getElapsedTime(from, to);
    }
  }

  public double getCumulativeElapsedTimeCurrrentThread(ProfilingEvent stage) {
    return current().totals[stage.ordinal()] / KernelProfile.MILLION;
  }

  public double getCumulativeElapsedTimeAllCurrentThread() {
    return sum(current().totals);
  }

  public double getCumulativeElapsedTimeGlobal(ProfilingEvent stage) {
    synchronized (this) {
      return totals[stage.ordinal()] / KernelProfile.MILLION;
    }
  }

  public double getCumulativeElapsedTimeAllGlobal() {
    synchronized (this) {
      return sum(totals);
    }
  }

  public static synchronized String getTableHeader() {
    StringBuilder row = new StringBuilder(String.format("%-28s %8s", "Device", "Count"));
    for (int stage = 1; stage < STAGES; stage++) {
      row.append(String.format(" %17s", ProfilingEvent.values()[stage]));
    }
    return row.append(String.format(" %17s", "Total")).toString();
  }

  public String getLastAsTableRow() {
    synchronized (this) {
      return tableRow(this::getElapsedTimeLastThread);
    }
  }

  public String getCumulativeAsTableRow() {
    synchronized (this) {
      return tableRow(stage -> totals[stage] / KernelProfile.MILLION);
    }
  }

  public String getAverageAsTableRow() {
    synchronized (this) {
      return tableRow(stage -> totals[stage] / KernelProfile.MILLION / Math.max(1, executions));
    }
  }

  @Override
  public String toString() {
    return "KernelDeviceProfile{" + kernelClass + ", " + device.getShortDescription() + "}";
  }

  Device device() {
    return device;
  }

  private synchronized ThreadTimes current() {
    Thread thread = Thread.currentThread();
    ThreadTimes times = threads.get(thread);
    if (times == null) {
      times = new ThreadTimes(new ProfileReport(thread.getId(), kernelClass, device));
      threads.put(thread, times);
    }
    return times;
  }

  private void report(ThreadTimes times) {
    synchronized (this) {
      for (int stage = 1; stage < STAGES; stage++) {
        long elapsed = times.reached[stage] - times.reached[stage - 1];
        times.totals[stage] += elapsed;
        totals[stage] += elapsed;
      }
      executions++;
      times.report.setProfileReport(times.report.getReportId() + 1, times.reached);
      last = times;
    }
    IProfileReportObserver observer = parent.getReportObserver();
    if (observer != null) {
      observer.receiveReport(kernelClass, device, times.reference);
    }
  }

  private String tableRow(IntToDoubleFunction timeOfStage) {
    StringBuilder row =
        new StringBuilder(String.format("%-28s %8d", device.getShortDescription(), executions));
    double total = 0;
    for (int stage = 1; stage < STAGES; stage++) {
      double time = timeOfStage.applyAsDouble(stage);
      row.append(String.format(" %17.3f", time));
      total += time;
    }
    return row.append(String.format(" %17.3f", total)).toString();
  }

  private static double sum(long[] nanos) {
    long sum = 0;
    for (long stage : nanos) {
      sum += stage;
    }
    return sum / KernelProfile.MILLION;
  }

  private static final class ThreadTimes {
    final long[] reached = new long[STAGES];
    final long[] totals = new long[STAGES];
    final ProfileReport report;
    final WeakReference<ProfileReport> reference;

    ThreadTimes(ProfileReport report) {
      this.report = report;
      reference = new WeakReference<>(report);
    }
  }
}
