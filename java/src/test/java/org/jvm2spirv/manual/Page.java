package org.jvm2spirv.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Turns the Java blocks of a Markdown page into classes.
 *
 * <p>A block that starts with an import or a public class is a whole file. One that starts with
 * another type declaration holds members, which later blocks on the page may use, as they may those
 * in a comment {@code <!-- given: int n = 4; -->}. Any other block holds statements.
 */
final class Page {
  private static final Pattern PART =
      Pattern.compile(
          "<!-- given:(.*?)-->|^ *```java\\n(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern FILE = Pattern.compile("(import|package|public (final )?class) ");
  private static final Pattern PUBLIC_CLASS =
      Pattern.compile("(?m)^public (?:final )?class (\\w+)");
  private static final Pattern TYPE =
      Pattern.compile(
          "(@\\w+\\s+)*((static|final|abstract|sealed) )*(class|record|interface|enum) ");
  private static final String IMPORTS =
      List.of(
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "java.util.function",
              "java.util.stream",
              "com.aparapi",
              "com.aparapi.device",
              "com.aparapi.opencl",
              "org.jvm2spirv")
          .stream()
          .map(name -> "import " + name + ".*; ")
          .collect(Collectors.joining());

  /** A source file, and whether it has a main method. */
  record Source(String className, String text, boolean runs) {}

  private Page() {}

  static List<Source> sources(Path page) throws IOException {
    String markdown = Files.readString(page);
    List<Source> sources = new ArrayList<>();
    StringBuilder members = new StringBuilder();
    for (Matcher part = PART.matcher(markdown); part.find(); ) {
      String code = part.group(2);
      if (code == null) {
        members.append(part.group(1)).append('\n');
        continue;
      }
      String name = "Line" + markdown.substring(0, part.start(2)).lines().count();
      if (FILE.matcher(code.strip()).lookingAt()) {
        Matcher declared = PUBLIC_CLASS.matcher(code);
        String text = code.contains("import ") ? code : IMPORTS + code;
        sources.add(
            new Source(declared.find() ? declared.group(1) : name, text, code.contains(" main(")));
      } else if (TYPE.matcher(code.strip()).lookingAt() && code.strip().endsWith("}")) {
        members.append(code);
        sources.add(wrap(name, members, ""));
      } else {
        sources.add(wrap(name, members, code));
      }
    }
    return sources;
  }

  private static Source wrap(String name, CharSequence members, String statements) {
    String text =
        """
        %s
        public class %s {
        %s
          void statements() throws Exception {
        %s
          }

          public static void main(String[] args) throws Exception {
            new %2$s().statements();
          }
        }
        """
            .formatted(IMPORTS, name, members, statements);
    return new Source(name, text, !statements.isEmpty());
  }
}
