package org.jvm2spirv.core.jni;

import java.io.IOException;

/** Loads the JNI library, once for each class loader that holds this class. */
public final class NativeLibrary {
  /** The JVM gives a library's path to one class loader, so each further one takes an alias. */
  private static final int MAX_LOADERS = 256;

  private static NativeFiles files;
  private static String problem;

  private NativeLibrary() {}

  /** Whether the library is loaded. The first call loads it. */
  public static boolean isAvailable() {
    return problem().isEmpty();
  }

  /** Why the library cannot be loaded; empty if it is loaded. */
  public static synchronized String problem() {
    if (problem == null) {
      problem = tryToLoad();
    }
    return problem;
  }

  /** The number of programs, buffers and mappings that are alive in this process. */
  public static long liveHandles() {
    return isAvailable() ? Native.usage()[0] : 0;
  }

  /** The bytes of device memory that are kept for later launches. */
  public static long idleBytes() {
    return isAvailable() ? Native.usage()[1] : 0;
  }

  /** Collects garbage, and frees now what it owned and all idle buffers. */
  public static void reclaim() {
    System.gc();
    if (isAvailable()) {
      Native.reclaim();
    }
  }

  static void require() {
    if (!isAvailable()) {
      throw new NativeException(problem());
    }
  }

  /** Called from native code before a compile: the folder of the tools, unpacked if need be. */
  static synchronized String toolFolder() {
    require();
    try {
      return files.toolFolder().toString();
    } catch (IOException e) {
      throw new NativeException("cannot unpack the compiler's tools: " + e);
    }
  }

  private static String tryToLoad() {
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch");
    if (!"Linux".equals(system) || !("amd64".equals(processor) || "x86_64".equals(processor))) {
      return "devices work on Linux x86-64 only, and this is " + system + " " + processor;
    }
    StringBuilder reasons = new StringBuilder();
    try {
      for (NativeFiles candidate : NativeFiles.candidates()) {
        try {
          load(candidate);
          files = candidate;
          return "";
        } catch (IOException | UnsatisfiedLinkError e) {
          reasons.append("; ").append(e);
        }
      }
    } catch (IOException | RuntimeException e) {
      reasons.append("; ").append(e);
    }
    return "cannot load the native library: "
        + reasons.substring(2)
        + ". A packaged jar unpacks it into $XDG_CACHE_HOME, ~/.cache or java.io.tmpdir, one of"
        + " which must be writable and not mounted noexec";
  }

  @SuppressWarnings("restricted") // Later JDKs ask for --enable-native-access.
  private static void load(NativeFiles candidate) throws IOException {
    for (int alias = 0; ; alias++) {
      try {
        System.load(candidate.library(alias).toString());
        return;
      } catch (UnsatisfiedLinkError e) {
        if (alias == MAX_LOADERS
            || !String.valueOf(e.getMessage()).contains("another classloader")) {
          throw e;
        }
      }
    }
  }
}
