package org.jvm2spirv.core.jni;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The folders that hold unpacked code and compiled kernels, which no other user may write. */
final class PrivateFolders {
  private static final int GROUP_WRITABLE = 0b000_010_000;
  private static final int WORLD_WRITABLE = 0b000_000_010;

  private PrivateFolders() {}

  /** The places for our files, in order of preference. They may not exist. */
  static List<Path> roots() {
    List<Path> roots = new ArrayList<>();
    add(roots, System.getenv("XDG_CACHE_HOME"), "jvm2spirv");
    add(roots, System.getProperty("user.home"), ".cache/jvm2spirv");
    add(
        roots,
        System.getProperty("java.io.tmpdir"),
        "jvm2spirv-" + System.getProperty("user.name"));
    return roots;
  }

  /** Creates the folder if need be, and refuses one that another user could have written to. */
  static Path open(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    // Whoever can write the parent can swap the folder for another.
    Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    for (Path each : List.of(folder, folder.getParent())) {
      Map<String, Object> attributes = Files.readAttributes(each, "unix:uid,mode");
      int writable = each.equals(folder) ? GROUP_WRITABLE | WORLD_WRITABLE : WORLD_WRITABLE;
      if (!user.equals(attributes.get("uid"))
          || ((Integer) attributes.get("mode") & writable) != 0) {
        throw new IOException(each + " is not private to this user");
      }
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
