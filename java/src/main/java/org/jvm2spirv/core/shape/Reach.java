package org.jvm2spirv.core.shape;

import java.util.ArrayList;
import java.util.List;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.tables.Link;

/** The compiler's question: which objects do these fields lead to? */
public final class Reach {
  final ClassCatalog catalog;
  final Step[] steps;
  final List<Link> links = new ArrayList<>();

  /** The names of the classes that need a table even if no object has them. */
  final List<?> tables;

  /** Reads the JSON form, whose class names {@code catalog} resolves. */
  public Reach(JsonObject json, ClassCatalog catalog) {
    this.catalog = catalog;
    for (Object name : json.list("initialised")) {
      catalog.initialise((String) name);
    }
    List<JsonObject> stepList = json.objects("steps");
    steps = new Step[stepList.size()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = new Step(stepList.get(i), catalog);
    }
    for (JsonObject link : json.objects("links")) {
      links.add(new Link(link.text("table"), link.text("owner"), link.text("field")));
    }
    tables = json.list("tables");
  }

  /** The number of steps. */
  public int size() {
    return steps.length;
  }

  /** Answers from the objects that {@code kernel} holds now. */
  public Shape describe(Object kernel) {
    return Survey.describe(this, kernel);
  }
}
