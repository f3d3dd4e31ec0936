package org.jvm2spirv.core.jni;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * The JNI library and the compiler's tools in one folder. The resource {@code native.properties}
 * either names that {@code directory}, or lists the {@code files} that the jar holds.
 */
final class NativeFiles {
  static final String FOLDER_PROPERTY = "jvm2spirv.natives";
  private static final String LIBRARY = "libjvm2spirv.so";

  /**
   * A file gets this time once its checksum is known to be right. Any later write changes it, so a
   * start need not read the file again.
   */
  private static final FileTime VERIFIED = FileTime.fromMillis(1_700_000_000_000L);

  private final Path folder;
  private final Properties packed;

  /** With no {@code packed} index the folder is complete already. */
  NativeFiles(Path folder, Properties packed) {
    this.folder = folder;
    this.packed = packed;
  }

  /** The places to try, in order. */
  static List<NativeFiles> candidates() throws IOException {
    String directory = System.getProperty(FOLDER_PROPERTY);
    Properties index = new Properties();
    if (directory == null) {
      try (InputStream in = resource("native.properties")) {
        index.load(new InputStreamReader(in, StandardCharsets.UTF_8));
      }
      directory = index.getProperty("directory");
    }
    if (directory != null) {
      return List.of(new NativeFiles(Path.of(directory).toAbsolutePath(), null));
    }
    List<NativeFiles> candidates = new ArrayList<>();
    for (Path root : PrivateFolders.roots()) {
      candidates.add(new NativeFiles(root.resolve("native-" + index.getProperty("id")), index));
    }
    if (candidates.isEmpty()) {
      throw new IOException("there is no folder to unpack into");
    }
    return candidates;
  }

  /**
   * The library. Each {@code alias} above 0 is another path to it: a hard link where that is
   * possible, so that all class loaders share one copy and its devices.
   */
  Path library(int alias) throws IOException {
    Path library = folder.resolve(LIBRARY);
    if (packed != null) {
      PrivateFolders.open(folder);
      unpack(LIBRARY);
    }
    if (alias == 0) {
      return library;
    }
    Path link = folder.resolve(LIBRARY + "." + alias);
    if (Files.exists(link) && Files.isSameFile(link, library)) {
      return link;
    }
    try {
      Path draft = folder.resolve(LIBRARY + "." + Long.toHexString(System.nanoTime()) + ".draft");
      Files.move(Files.createLink(draft, library), link, StandardCopyOption.ATOMIC_MOVE);
      Files.deleteIfExists(draft);
      return link;
    } catch (IOException e) {
      Path copy = Files.createTempDirectory("jvm2spirv").resolve(LIBRARY);
      copy.getParent().toFile().deleteOnExit();
      copy.toFile().deleteOnExit();
      return Files.copy(library, copy, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  /** The folder, with the tools unpacked: again, if it was cleaned while this JVM ran. */
  Path toolFolder() throws IOException {
    if (packed != null) {
      PrivateFolders.open(folder);
      for (String name : packed.getProperty("files", "").split(" ")) {
        unpack(name);
      }
    }
    return folder;
  }

  private void unpack(String name) throws IOException {
    Path file = folder.resolve(name);
    long size = Long.parseLong(packed.getProperty(name + ".size", "-1"));
    if (Files.isRegularFile(file)
        && Files.size(file) == size
        && Files.getLastModifiedTime(file).equals(VERIFIED)) {
      return;
    }
    Path draft =
        Files.createTempFile(
            folder,
            name,
            ".draft",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    try {
      copyChecked(name, draft, size);
      Files.setLastModifiedTime(draft, VERIFIED);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void copyChecked(String name, Path draft, long size) throws IOException {
    long checksum = Long.parseLong(packed.getProperty(name + ".crc32", "-1"), 16);
    try (CheckedInputStream in =
            new CheckedInputStream(resource("linux-x86_64/" + name), new CRC32());
        FileOutputStream out = new FileOutputStream(draft.toFile())) {
      if (in.transferTo(out) != size || in.getChecksum().getValue() != checksum) {
        throw new IOException(name + " is damaged in the jar");
      }
      out.getFD().sync();
    }
  }

  private static InputStream resource(String name) throws IOException {
    InputStream in = NativeFiles.class.getResourceAsStream(name);
    if (in == null) {
      throw new IOException("the jar has no " + name);
    }
    return in;
  }
}
