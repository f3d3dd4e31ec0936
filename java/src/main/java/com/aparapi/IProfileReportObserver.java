package com.aparapi;

import com.aparapi.device.Device;
import java.lang.ref.WeakReference;

/** Is told of each execution of a kernel class. */
public interface IProfileReportObserver {
  /** Called on the thread that executed. The report is reused: clone it to keep it. */
  void receiveReport(
      Class<? extends Kernel> kernelClass, Device device, WeakReference<ProfileReport> report);
}
