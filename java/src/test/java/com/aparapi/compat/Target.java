package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import org.junit.jupiter.api.function.Executable;

/** The devices on which a kernel must behave alike. */
enum Target {
  OPENCL(Kernel.EXECUTION_MODE.AUTO),
  THREAD_POOL(Kernel.EXECUTION_MODE.JTP),
  SEQUENTIAL(Kernel.EXECUTION_MODE.SEQ);

  private final Kernel.EXECUTION_MODE mode;

  Target(Kernel.EXECUTION_MODE mode) {
    this.mode = mode;
  }

  static OpenCLDevice openCl() {
    return assertInstanceOf(OpenCLDevice.class, Device.best());
  }

  Device device() {
    return this == OPENCL
        ? openCl()
        : this == THREAD_POOL ? JavaDevice.THREAD_POOL : JavaDevice.SEQUENTIAL;
  }

  /** Aims the kernel at this device. The tests run with falling back forbidden. */
  <T extends Kernel> T take(T kernel) {
    kernel.setExecutionMode(mode);
    assertEquals(device(), kernel.getTargetDevice());
    return kernel;
  }

  /** The kernel's own exception, which the thread pool wraps. */
  <T extends Throwable> T failure(Class<T> type, Executable execution) {
    return this == THREAD_POOL
        ? assertInstanceOf(
            type, assertThrows(AparapiKernelFailedException.class, execution).getCause())
        : assertThrows(type, execution);
  }
}
