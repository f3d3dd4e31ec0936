package org.jvm2spirv.core.jni;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.function.IntPredicate;

/**
 * The native methods; lib/JNI implements them. A handle stays valid until it is released or its
 * {@code owner} is collected, and a stale one gives an {@link IllegalStateException}. Host data is
 * a primitive array or a direct buffer. Offsets and sizes are in bytes.
 */
final class Native {
  private Native() {}

  /** Opens the drivers once, and gives rows of keys and values: see {@link Drivers}. */
  static native String[][] open(String tuning);

  static native String describeDevices();

  static native void release(long handle);

  /** Frees what belongs to collected owners, and all idle buffers. */
  static native void reclaim();

  /** The live handles, then the bytes of idle buffers. */
  static native long[] usage();

  static native long compile(
      Object owner,
      int device,
      String className,
      String method,
      boolean fastMath,
      boolean checks,
      String cacheFolder,
      long cacheBytes,
      KernelSource source);

  static native long buildSource(
      Object owner, int device, String source, String options, String kernel, int[] parameters);

  static native String interfaceJson(long program);

  /**
   * The fields of {@link Program.Limits}, then the number of arguments and whether it was cached.
   */
  static native long[] queryProgram(long program);

  /**
   * See {@link NativeLaunch} for {@code words}. Gives null, or the failure record and the output.
   */
  static native long[][] launch(long program, long[] words, Object[] data, IntPredicate nextPass);

  static native long createBuffer(Object owner, int device, long size);

  static native void transfer(
      long buffer, boolean upload, long offset, Object data, char type, long dataOffset, long size);

  static native void copyBuffer(long from, long fromOffset, long to, long toOffset, long size);

  /** Contiguous zeroed pages, which stay mapped while any of the chunks is reachable. */
  static native ByteBuffer[] mapPages(long size, int chunkSize);

  static native void discardPages(ByteBuffer first, long size);

  /** The pool as in a class file, its count included. */
  static native byte[] constantPool(Class<?> type);

  /** Two bytes for the number of locals, then the code. */
  static native byte[] methodCode(Method method);

  static native byte[] definedBytes(Class<?> type);

  static native void allocate(Class<?> type, Object[] into, int from, int to);

  static native void accessField(
      Field field,
      Class<?> owner,
      char type,
      boolean store,
      Object[] rows,
      Object values,
      int from,
      int to);
}
