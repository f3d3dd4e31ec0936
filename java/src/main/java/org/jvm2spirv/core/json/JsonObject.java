package org.jvm2spirv.core.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A parsed JSON object, whose absent keys read as the kernel interface's defaults. */
public final class JsonObject {
  private final Map<?, ?> members;

  /** Wraps a map from {@link JsonParser}. */
  public JsonObject(Object members) {
    this.members = (Map<?, ?>) members;
  }

  /** Parses a text that holds one object. */
  public static JsonObject parse(String text) {
    return new JsonObject(JsonParser.parse(text));
  }

  /** Whether the key is present, even with the value null. */
  public boolean has(String key) {
    return members.containsKey(key);
  }

  /** The value as {@link JsonParser} gives it, or null. */
  public Object get(String key) {
    return members.get(key);
  }

  /** A string, empty if absent. */
  public String text(String key) {
    return members.get(key) instanceof String text ? text : "";
  }

  /** A boolean, false if absent. */
  public boolean flag(String key) {
    return Boolean.TRUE.equals(members.get(key));
  }

  /** An integer, 0 if absent. */
  public long number(String key) {
    return members.get(key) instanceof Long number ? number : 0;
  }

  /** An index, -1 if absent. */
  public int index(String key) {
    return members.get(key) instanceof Long number ? number.intValue() : -1;
  }

  /** An object, empty if absent. */
  public JsonObject object(String key) {
    return new JsonObject(members.get(key) instanceof Map<?, ?> map ? map : Map.of());
  }

  /** An array, empty if absent. */
  public List<?> list(String key) {
    return members.get(key) instanceof List<?> list ? list : List.of();
  }

  /** An array of objects, empty if absent. */
  public List<JsonObject> objects(String key) {
    List<JsonObject> objects = new ArrayList<>();
    for (Object element : list(key)) {
      objects.add(new JsonObject(element));
    }
    return objects;
  }
}
