package org.jvm2spirv.core.shape;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.json.JsonWriter;
import org.jvm2spirv.core.reflect.ClassCatalog;

/** Builds a reach as the compiler would. Steps are numbered from 1 in the order of the calls. */
final class Question {
  /** A kernel object, or any other, with three references. */
  static class Holder {
    Object a;
    Object b;
    Object c;

    Holder(Object... values) {
      a = values.length > 0 ? values[0] : null;
      b = values.length > 1 ? values[1] : null;
      c = values.length > 2 ? values[2] : null;
    }
  }

  private final ClassCatalog catalog = new ClassCatalog();
  private final List<Object> steps = new ArrayList<>(List.of(Map.of()));
  private final List<Object> links = new ArrayList<>();
  private final List<Object> tables = new ArrayList<>();

  /** A field of the kernel; a flag is a boolean key of a step, or an address space. */
  Question field(String field, String... flags) {
    return field(0, Holder.class, field, flags);
  }

  Question field(int parent, Class<?> owner, String field, String... flags) {
    Map<String, Object> step =
        new HashMap<>(Map.of("parent", parent, "owner", catalog.nameOf(owner), "field", field));
    for (String flag : flags) {
      boolean space = List.of("local", "private", "constant").contains(flag);
      step.put(space ? "addressSpace" : flag, space ? flag : true);
    }
    steps.add(step);
    return this;
  }

  Question element(int parent, int index) {
    steps.add(Map.of("parent", parent, "index", index));
    return this;
  }

  Question link(Class<?> table, String field) {
    String name = catalog.nameOf(table);
    links.add(Map.of("table", name, "owner", field.isEmpty() ? "" : name, "field", field));
    return this;
  }

  Question table(Class<?> type) {
    tables.add(catalog.nameOf(type));
    return this;
  }

  /** The answer, after a round trip through JSON. */
  Shape ask(Object kernel) {
    String text = JsonWriter.write(Map.of("steps", steps, "links", links, "tables", tables));
    Reach reach = new Reach(JsonObject.parse(text), catalog);
    return Shape.parse(JsonObject.parse(reach.describe(kernel).toJson()), reach);
  }

  /** The forms of the steps after the kernel's, as in {@code "array same:1 null"}. */
  String forms(Object kernel) {
    List<String> forms = new ArrayList<>();
    for (Found found : ask(kernel).found) {
      String form = found.form.jsonName() + (found.large ? ":large" : "");
      forms.add(found.form == Form.SAME ? form + ":" + found.sameAs : form);
    }
    return String.join(" ", forms.subList(1, forms.size()));
  }
}
