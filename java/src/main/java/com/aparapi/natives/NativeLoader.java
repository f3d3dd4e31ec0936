package com.aparapi.natives;

import com.aparapi.internal.opencl.OpenCLLoader;
import java.io.IOException;
import org.jvm2spirv.core.jni.Drivers;

/** Lets a program load the native parts early. The first kernel loads them otherwise. */
public class NativeLoader {
  public NativeLoader() {}

  /** Throws, with the reason, if there is no OpenCL device. */
  public static void load() throws IOException {
    if (!OpenCLLoader.isOpenCLAvailable()) {
      throw new IOException(Drivers.describe().strip());
    }
  }
}
