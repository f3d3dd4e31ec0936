package org.jvm2spirv.core.reflect;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.security.CodeSource;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.jni.LoadedClasses;
import org.jvm2spirv.core.jni.NativeLibrary;

/** Finds the class file that a loaded class was defined from. */
final class ClassBytes {
  /** Linux dates this when the JVM first looks at it, which is as it starts. */
  private static final long JVM_START = new File("/proc/self").lastModified();

  private ClassBytes() {}

  /** Asks the class's own loader, and then the JVM. The class is not a hidden one. */
  static byte[] of(Class<?> type) {
    String path = type.getName().replace('.', '/') + ".class";
    byte[] defined = mayBeReplaced(type, path) ? LoadedClasses.definedBytes(type) : null;
    if (defined != null) {
      return defined;
    }
    try (InputStream in = open(type, path)) {
      byte[] bytes = in != null ? in.readAllBytes() : LoadedClasses.definedBytes(type);
      if (bytes == null) {
        throw new KernelRefusedException("neither its loader nor the JVM has the bytes of " + type);
      }
      return bytes;
    } catch (IOException e) {
      throw new KernelRefusedException("cannot read the class file of " + type + ": " + e, e);
    }
  }

  /** Whether its file or jar was written while this JVM ran, and so may hold other code now. */
  private static boolean mayBeReplaced(Class<?> type, String path) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null
        || !location.getProtocol().equals("file")
        || !NativeLibrary.isAvailable()) {
      return false;
    }
    File root;
    try {
      root = new File(location.toURI());
    } catch (URISyntaxException | IllegalArgumentException e) {
      root = new File(location.getPath());
    }
    return (root.isDirectory() ? new File(root, path) : root).lastModified() >= JVM_START;
  }

  private static InputStream open(Class<?> type, String path) throws IOException {
    ClassLoader loader = type.getClassLoader();
    ClassLoader parent = loader == null ? null : loader.getParent();
    if (type.getModule().isNamed()
        || loader == ClassLoader.getSystemClassLoader()
        || parent == null
        || parent.getResource(path) == null) {
      return type.getResourceAsStream("/" + path);
    }
    // The loader defined a class that its parent has too, and may list the parent's file first.
    Set<String> inherited = new HashSet<>();
    for (URL url : Collections.list(parent.getResources(path))) {
      inherited.add(url.toString());
    }
    for (URL url : Collections.list(loader.getResources(path))) {
      if (!inherited.contains(url.toString())) {
        URLConnection connection = url.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
      }
    }
    return null;
  }
}
