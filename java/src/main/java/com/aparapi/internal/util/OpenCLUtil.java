package com.aparapi.internal.util;

import com.aparapi.internal.opencl.OpenCLPlatform;
import java.util.List;

/** Another way to list the platforms. */
public class OpenCLUtil {
  public OpenCLUtil() {}

  /** The same as {@link OpenCLPlatform#getOpenCLPlatforms}. */
  public static List<OpenCLPlatform> getOpenCLPlatforms() {
    return OpenCLPlatform.getPlatforms();
  }
}
