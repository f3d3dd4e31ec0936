package com.aparapi.util.swing;

import com.aparapi.Kernel;
import com.aparapi.internal.kernel.KernelRunner;
import javax.swing.SwingUtilities;
import javax.swing.SwingWorker;
import javax.swing.Timer;

/** Executes a kernel in the background, and tells the event thread which pass it has reached. */
public abstract class MultiPassKernelSwingWorker extends SwingWorker<Void, Void> {
  public static final int DEFAULT_POLL_INTERVAL = 50;

  private final Kernel kernel;

  protected MultiPassKernelSwingWorker(Kernel kernel) {
    this.kernel = kernel;
  }

  /** Stops the kernel after its current pass. */
  public void cancelExecution() {
    kernel.cancelMultiPass();
  }

  /** Called in the background, to call {@code execute}. */
  protected abstract void executeKernel(Kernel kernel);

  /** Called on the event thread with the kernel's current pass, and last with -1. */
  protected abstract void updatePassId(int passId);

  protected int getPollIntervalMillis() {
    return DEFAULT_POLL_INTERVAL;
  }

  @Override
  protected final Void doInBackground() throws Exception {
    Timer poll = new Timer(getPollIntervalMillis(), event -> updatePassId(kernel.getCurrentPass()));
    poll.start();
    try {
      executeKernel(kernel);
    } finally {
      poll.stop();
      SwingUtilities.invokeLater(() -> updatePassId(KernelRunner.PASS_ID_COMPLETED_EXECUTION));
    }
    return null;
  }
}
