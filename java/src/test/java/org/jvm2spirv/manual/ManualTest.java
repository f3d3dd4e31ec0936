package org.jvm2spirv.manual;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java code in the README and the manual compiles; {@link Page} says how it is read. */
class ManualTest {
  @TempDir Path folder;

  static List<Path> pagesWithJava() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : Programs.filesIn(Programs.ROOT.resolve("docs"), ".md")) {
      if (!Page.sources(page).isEmpty()) {
        pages.add(page);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void compiles(Path page) throws IOException {
    compile(page);
  }

  @Test
  void theReadmeRuns() throws Exception {
    run("README.md");
  }

  @Tag("all")
  @ParameterizedTest
  @ValueSource(strings = {"docs/api.md", "docs/structs.md"})
  void runs(String page) throws Exception {
    run(page);
  }

  private void run(String page) throws Exception {
    List<Page.Source> programs =
        compile(Programs.ROOT.resolve(page)).stream().filter(Page.Source::runs).toList();
    assertFalse(programs.isEmpty(), page + " has nothing to run");
    for (Page.Source program : programs) {
      Programs.run(folder, program.className());
    }
  }

  private List<Page.Source> compile(Path page) throws IOException {
    List<Page.Source> sources = Page.sources(page);
    List<Path> files = new ArrayList<>();
    for (Page.Source source : sources) {
      files.add(Files.writeString(folder.resolve(source.className() + ".java"), source.text()));
    }
    Programs.compile(files, folder);
    return sources;
  }
}
