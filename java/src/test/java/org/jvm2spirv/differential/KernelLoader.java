package org.jvm2spirv.differential;

import com.aparapi.Kernel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Loads kernels that a test has compiled. */
public final class KernelLoader extends URLClassLoader {
  /** Takes folders and jars. Assertions are enabled unless the caller disables them. */
  public KernelLoader(List<Path> classPath) {
    super(
        classPath.stream().map(KernelLoader::url).toArray(URL[]::new),
        KernelLoader.class.getClassLoader());
    clearAssertionStatus();
    setDefaultAssertionStatus(true);
  }

  /** Makes two instances of a kernel class with its public constructor. */
  public <K extends Kernel> Twins<K> twins(String className, Class<K> type) {
    return new Twins<>(
        () -> {
          try {
            return type.cast(loadClass(className).getConstructor().newInstance());
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  @Override
  public void close() {
    try {
      super.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static URL url(Path path) {
    try {
      return path.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
