package org.jvm2spirv.core.shape;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.json.JsonWriter;

/** The answer to a {@link Reach}. One binary serves every kernel object that gives it. */
public final class Shape {
  final Reach reach;
  final Found[] found;

  /** Sorted by name, which gives each its tag. */
  final List<Class<?>> tables;

  final boolean kernelInTables;

  Shape(Reach reach, Found[] found, List<Class<?>> tables, boolean kernelInTables) {
    this.reach = reach;
    this.found = found;
    this.tables = tables;
    this.kernelInTables = kernelInTables;
  }

  /** Reads the JSON form of an answer to {@code reach}. */
  public static Shape parse(JsonObject json, Reach reach) {
    List<JsonObject> objects = json.objects("objects");
    Found[] found = new Found[objects.size()];
    for (int i = 0; i < found.length; i++) {
      found[i] = Found.parse(objects.get(i), reach.catalog);
    }
    List<Class<?>> tables = new ArrayList<>();
    for (Object name : json.list("tables")) {
      tables.add(reach.catalog.require((String) name));
    }
    return new Shape(reach, found, tables, json.flag("kernelInTables"));
  }

  /** The JSON form. */
  public String toJson() {
    List<Object> objects = new ArrayList<>();
    for (Found one : found) {
      objects.add(one.toJson(reach.catalog));
    }
    List<Object> names = new ArrayList<>();
    for (Class<?> table : tables) {
      names.add(reach.catalog.nameOf(table));
    }
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("objects", objects);
    json.put("tables", names);
    json.put("kernelInTables", kernelInTables);
    return JsonWriter.write(json);
  }

  /** The number of steps. */
  public int size() {
    return found.length;
  }

  /** The first step that reaches the object of {@code step}. */
  public int first(int step) {
    return found[step].form == Form.SAME ? found[step].sameAs : step;
  }

  /** The form of the object at a step, which is never {@link Form#SAME}. */
  public Form form(int step) {
    return found[first(step)].form;
  }

  /** The exact class of the object at a step, or null. */
  public Class<?> type(int step) {
    return found[first(step)].type;
  }

  /** Whether a step has read this field. */
  public boolean reads(Field field) {
    for (Step step : reach.steps) {
      if (step.access() != null && step.access().is(field)) {
        return true;
      }
    }
    return false;
  }

  /** The classes of the plain objects, whose methods are the kernel's code. */
  public List<Class<?>> objectClasses() {
    List<Class<?>> classes = new ArrayList<>();
    for (Found one : found) {
      if (one.form == Form.OBJECT && !classes.contains(one.type)) {
        classes.add(one.type);
      }
    }
    return classes;
  }

  /** Whether the kernel uses the references in the array that {@code step} is first to reach. */
  boolean usesElements(int step) {
    for (int i = step; i < found.length; i++) {
      if (first(i) == step && reach.steps[i].elements) {
        return Object[].class.isAssignableFrom(found[step].type);
      }
    }
    return false;
  }
}
