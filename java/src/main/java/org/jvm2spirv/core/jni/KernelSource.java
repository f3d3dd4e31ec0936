package org.jvm2spirv.core.jni;

/**
 * What the compiler asks of the JVM. Both methods run on the thread that called {@link
 * Program#compile}, and an exception from either comes out of that call. A hit in the disk cache
 * asks the same questions in the same order as a compile does.
 */
public interface KernelSource {
  /** The class file for an internal name, or null if there is no such class. */
  byte[] classBytes(String internalName);

  /** The shape for a reach, both as JSON (docs/interface.md). */
  String describe(String reach);
}
