package org.jvm2spirv.core.jni;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** The folders that hold unpacked code and compiled kernels, which no other user may write. */
final class PrivateFolders {
  private static final int GROUP_OR_WORLD_WRITABLE = 0b000_010_010;

  private PrivateFolders() {}

  /** The places for our files, in order of preference. They may not exist. */
  static List<Path> roots() {
    List<Path> roots = new ArrayList<>();
    add(roots, System.getenv("XDG_CACHE_HOME"), "jvm2spirv");
    add(roots, System.getProperty("user.home"), ".cache/jvm2spirv");
    add(roots, System.getProperty("java.io.tmpdir"), "jvm2spirv-" + System.getProperty("user.name"));
    return roots;
  }

  /** Creates the folder if need be, and refuses one that another user could have written to. */
  static Path open(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    if (!user.equals(Files.getAttribute(folder, "unix:uid"))
        || ((Integer) Files.getAttribute(folder, "unix:mode") & GROUP_OR_WORLD_WRITABLE) != 0) {
      throw new IOException(folder + " is not private to this user");
    }
    return folder;
  }

  /** The default folder of the kernel cache, or "" if there is no private one. */
  static String kernelCache() {
    for (Path root : roots()) {
      try {
        return open(root.resolve("kernels")).toString();
      } catch (IOException e) {
        continue;
      }
    }
    return "";
  }

  private static void add(List<Path> roots, String base, String name) {
    if (base != null && base.startsWith("/")) {
      try {
        roots.add(Path.of(base, name));
      } catch (InvalidPathException e) {
        // The locale cannot spell this folder; the next one will do.
        return;
      }
    }
  }
}
