package org.jvm2spirv.core.jni;

import java.lang.ref.Reference;
import java.nio.file.Path;

/** A kernel that is built for one device. Any number of threads may launch it at once. */
public final class Program implements AutoCloseable {
  private static final long DEFAULT_CACHE_BYTES = 256L << 20;

  /**
   * How to compile.
   *
   * @param className the internal name under which {@link KernelSource} knows the kernel's class
   * @param cache a folder, "off", or "" for the user's cache folder
   */
  public record Request(
      String className, String method, boolean fastMath, boolean checks, String cache) {}

  /** What the driver says of the kernel. */
  public record Limits(
      int maxGroupSize,
      int preferredGroupMultiple,
      long localMemoryBytes,
      long privateMemoryBytes) {}

  /** A parameter of an OpenCL C kernel. The three kinds of buffer may be global or constant. */
  public enum Parameter {
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    /** A buffer that is not copied back. */
    READ,
    /** A buffer that the kernel fills, so that it is not copied in. */
    OVERWRITE,
    READ_WRITE,
    LOCAL
  }

  private final NativeDevice device;
  private long handle;
  private long[] facts;

  private Program(NativeDevice device) {
    this.device = device;
  }

  /**
   * Compiles and builds a kernel, or takes it from the disk cache.
   *
   * @throws DiagnosticException if the kernel cannot run on a device
   * @throws NativeException or another of its subclasses, for any other fault
   */
  public static Program compile(NativeDevice device, Request request, KernelSource source) {
    Program program = new Program(device);
    return program.adopt(
        Native.compile(
            program,
            device.index(),
            request.className(),
            request.method(),
            request.fastMath(),
            request.checks(),
            cacheFolder(request.cache()),
            Long.getLong("jvm2spirv.cacheBytes", DEFAULT_CACHE_BYTES),
            source));
  }

  /**
   * Builds one kernel of a program in OpenCL C. That needs no SPIR-V, so it works on any device. A
   * launch keeps its range exactly.
   *
   * @throws DriverException with the build log, if the source does not build
   */
  public static Program fromSource(
      NativeDevice device, String source, String options, String kernel, Parameter... parameters) {
    int[] kinds = new int[parameters.length];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = parameters[i].ordinal();
    }
    Program program = new Program(device);
    return program.adopt(
        Native.buildSource(program, device.index(), source, options, kernel, kinds));
  }

  /** The device that it was built for. */
  public NativeDevice device() {
    return device;
  }

  /** The kernel interface (docs/interface.md). */
  public String interfaceJson() {
    try {
      return Native.interfaceJson(handle);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** What the driver says of it. */
  public Limits limits() {
    return new Limits((int) facts[0], (int) facts[1], facts[2], facts[3]);
  }

  /** Whether it came from the disk cache. */
  public boolean wasCached() {
    return facts[5] != 0;
  }

  /** Frees it once the launches in progress have ended. A later launch is an exception. */
  @Override
  public void close() {
    Native.release(handle);
  }

  long handle() {
    return handle;
  }

  int argumentCount() {
    return (int) facts[4];
  }

  private Program adopt(long handle) {
    this.handle = handle;
    this.facts = Native.queryProgram(handle);
    return this;
  }

  private static String cacheFolder(String setting) {
    if (setting.isEmpty()) {
      return PrivateFolders.kernelCache();
    }
    return setting.equalsIgnoreCase("off") ? "" : Path.of(setting).toAbsolutePath().toString();
  }
}
