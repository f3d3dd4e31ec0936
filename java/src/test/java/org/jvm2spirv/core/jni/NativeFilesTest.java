package org.jvm2spirv.core.jni;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacking, of the test resource linux-x86_64/tool.txt. */
class NativeFilesTest {
  private static final String NAME = "tool.txt";
  private static final String CONTENTS = "stands for a packed program\n";

  @TempDir Path folder;

  @Test
  void unpacksOnceAndRepairs() throws IOException {
    Path file = unpack(CONTENTS);
    assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    Object inode = Files.getAttribute(file, "unix:ino");
    assertEquals(inode, Files.getAttribute(unpack(CONTENTS), "unix:ino"));
    for (String damaged : new String[] {"stands", CONTENTS.replace('a', 'b')}) {
      Files.writeString(file, damaged);
      assertEquals(CONTENTS, Files.readString(unpack(CONTENTS)));
    }
  }

  @Test
  void unpacksAgainAfterTheFolderIsCleaned() throws IOException {
    NativeFiles files = packed(CONTENTS);
    Files.delete(files.toolFolder().resolve(NAME));
    Files.delete(folder.resolve("native"));
    assertEquals(CONTENTS, Files.readString(files.toolFolder().resolve(NAME)));
  }

  @Test
  void leavesNothingOfDamagedResource() {
    IOException refusal = assertThrows(IOException.class, () -> unpack(CONTENTS.replace('a', 'b')));
    assertTrue(refusal.getMessage().contains("damaged"));
    assertEquals(0, folder.resolve("native").toFile().list().length);
  }

  @Test
  void refusesFolderThatOthersCanWrite() throws IOException {
    Path made = PrivateFolders.open(folder.resolve("a/b"));
    Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThrows(IOException.class, () -> PrivateFolders.open(made));
    Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rwx------"));
    Files.setPosixFilePermissions(made.getParent(), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThrows(IOException.class, () -> PrivateFolders.open(made));
  }

  private Path unpack(String listed) throws IOException {
    return packed(listed).toolFolder().resolve(NAME);
  }

  private NativeFiles packed(String listed) {
    CRC32 checksum = new CRC32();
    checksum.update(listed.getBytes(StandardCharsets.UTF_8));
    Properties index = new Properties();
    index.setProperty("files", NAME);
    index.setProperty(NAME + ".size", Integer.toString(listed.length()));
    index.setProperty(NAME + ".crc32", Long.toHexString(checksum.getValue()));
    return new NativeFiles(folder.resolve("native"), index);
  }
}
