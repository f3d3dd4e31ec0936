package org.jvm2spirv.core.jni;

/** Class files for the classes whose loaders offer none, read through JVMTI. */
public final class LoadedClasses {
  private LoadedClasses() {}

  /**
   * An internal name for a hidden class that is the same in every run: its own, less the address
   * and the counter, plus a hash of its code. Classes with the same code get the same name.
   */
  public static String stableName(Class<?> hidden) {
    String name = hidden.getName();
    String stem = name.substring(0, name.indexOf('/')).replace('.', '/');
    int lambda = stem.indexOf("$$Lambda");
    stem = lambda < 0 ? stem : stem.substring(0, lambda) + "$$Lambda";
    long hash = 0xcbf29ce484222325L;
    for (byte b : hiddenBytes(hidden, stem)) {
      hash = (hash ^ (b & 0xff)) * 0x100000001b3L;
    }
    return stem + "$" + Long.toHexString(hash);
  }

  /**
   * A class file for a hidden class, such as a lambda's, in which it is called {@code alias}. It
   * has no constructors, exception tables or debug information.
   */
  public static byte[] hiddenBytes(Class<?> hidden, String alias) {
    NativeLibrary.require();
    return new HiddenClassFile(hidden, alias).toBytes();
  }

  /**
   * The class file of a class that was defined from bytes in memory, as in JShell, or null if the
   * JVM does not give it. It has no annotations that are invisible at run time.
   */
  public static byte[] definedBytes(Class<?> type) {
    NativeLibrary.require();
    return Native.definedBytes(type);
  }
}
