package org.jvm2spirv.core.json;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the JSON that the compiler writes, whose numbers are all integers. */
public final class JsonParser {
  private final String text;
  private int at;

  private JsonParser(String text) {
    this.text = text;
  }

  /**
   * Returns a Map, List, String, Long, Boolean or null.
   *
   * @throws IllegalArgumentException if the text is malformed
   */
  public static Object parse(String text) {
    JsonParser parser = new JsonParser(text);
    Object value = parser.value();
    parser.skipSpace();
    if (parser.at != text.length()) {
      throw parser.malformed();
    }
    return value;
  }

  private Object value() {
    if (accept("{")) {
      return object();
    } else if (accept("[")) {
      return array();
    } else if (accept("\"")) {
      return string();
    } else if (accept("true")) {
      return true;
    } else if (accept("false")) {
      return false;
    }
    return accept("null") ? null : number();
  }

  private Map<String, Object> object() {
    Map<String, Object> members = new HashMap<>();
    if (!accept("}")) {
      do {
        expect("\"");
        String key = string();
        expect(":");
        members.put(key, value());
      } while (accept(","));
      expect("}");
    }
    return members;
  }

  private List<Object> array() {
    List<Object> elements = new ArrayList<>();
    if (!accept("]")) {
      do {
        elements.add(value());
      } while (accept(","));
      expect("]");
    }
    return elements;
  }

  private String string() {
    StringBuilder result = new StringBuilder();
    for (char c = next(); c != '"'; c = next()) {
      result.append(c == '\\' ? escaped() : c);
    }
    return result.toString();
  }

  private char escaped() {
    char c = next();
    if (c == 'u') {
      char[] digits = {next(), next(), next(), next()};
      return (char) Integer.parseInt(new String(digits), 16);
    }
    int known = "\"\\/bfnrt".indexOf(c);
    if (known < 0) {
      throw malformed();
    }
    return "\"\\/\b\f\n\r\t".charAt(known);
  }

  private Long number() {
    int start = at;
    while (at < text.length() && "-0123456789".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    if (at == start) {
      throw malformed();
    }
    return Long.parseLong(text, start, at, 10);
  }

  private char next() {
    if (at == text.length()) {
      throw malformed();
    }
    return text.charAt(at++);
  }

  private boolean accept(String token) {
    skipSpace();
    boolean found = text.startsWith(token, at);
    if (found) {
      at += token.length();
    }
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw malformed();
    }
  }

  private void skipSpace() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
  }

  private IllegalArgumentException malformed() {
    return new IllegalArgumentException("malformed JSON at offset " + at);
  }
}
