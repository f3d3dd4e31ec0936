package com.aparapi.internal.kernel;

import java.util.concurrent.ForkJoinPool;

/** A barrier for programs that call a kernel's {@code run()} from threads of their own. */
public interface IKernelBarrier extends ForkJoinPool.ManagedBlocker {
  /** Lets every waiting and later thread through. */
  void cancelBarrier();

  /** Fails every waiting and later thread. */
  void breakBarrier(Throwable cause);
}
