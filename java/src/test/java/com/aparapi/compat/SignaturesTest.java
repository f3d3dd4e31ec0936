package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class SignaturesTest {
  @Test
  void everyListedSignatureExists() throws IOException {
    List<String> missing = new ArrayList<>();
    List<String> ours = List.of();
    String type = "";
    int classes = 0;
    for (String line : Files.readAllLines(Programs.RESOURCES.resolve("signatures.txt"))) {
      if (line.endsWith("{")) {
        type = line.replaceAll(".*?(?:class|interface) ([\\w.$]+).*", "$1");
        ours = signaturesOf(type);
        classes++;
      }
      if (!line.startsWith("#") && !ours.contains(line)) {
        missing.add(type + ": " + line.strip());
      }
    }
    assertEquals("", String.join("\n", missing));
    assertTrue(classes > 50, "the list has " + classes + " classes");
  }

  private static List<String> signaturesOf(String type) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    String path = System.getProperty("java.class.path");
    ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(out, out, "-protected", "-constants", "-cp", path, type);
    return text.toString().replace("java.lang.", "").lines().toList();
  }
}
