package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.aparapi.Kernel;
import com.aparapi.util.swing.MultiPassKernelSwingWorker;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SwingWorkerTest {
  @Test
  @Timeout(120)
  void reportsPassesUntilCancelled() throws Exception {
    System.setProperty("java.awt.headless", "true");
    Numbering numbering = Target.SEQUENTIAL.take(new Numbering());
    CountDownLatch ended = new CountDownLatch(1);
    MultiPassKernelSwingWorker worker =
        new MultiPassKernelSwingWorker(numbering) {
          private boolean cancelled;

          @Override
          protected void executeKernel(Kernel kernel) {
            kernel.execute(8, Integer.MAX_VALUE);
          }

          @Override
          protected void updatePassId(int pass) {
            if (pass > 0) {
              cancelled = true;
              cancelExecution();
            } else if (cancelled) {
              ended.countDown();
            }
          }
        };
    worker.execute();
    worker.get();
    ended.await();
    assertArrayEquals(Numbering.EXPECTED, numbering.out);
  }
}
