package org.jvm2spirv.core.sites;

import java.io.PrintStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jvm2spirv.core.Launcher;
import org.jvm2spirv.core.jni.RawObjects;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.reflect.FieldAccess;
import org.jvm2spirv.core.reflect.ScalarType;

/** Makes Java values from the words that one work-item recorded at one site. */
final class Recipe {
  private static final String LAUNCHER = Launcher.class.getName();

  private final long[] words;
  private final KernelObjects objects;
  private final ClassCatalog catalog;

  Recipe(long[] words, KernelObjects objects, ClassCatalog catalog) {
    this.words = words;
    this.objects = objects;
    this.catalog = catalog;
  }

  /** Follows a recipe, in the forms that docs/interface.md lists. */
  Object evaluate(Object recipe) {
    if (recipe == null || recipe instanceof String) {
      return recipe;
    }
    JsonObject json = new JsonObject(recipe);
    if (json.has("word")) {
      return word(json.index("word"), ScalarType.named(json.text("type")));
    } else if (json.has("object")) {
      return objects.atStep(json.index("object"));
    } else if (json.has("concat")) {
      return concat(evaluateAll(json.list("concat")));
    } else if (json.has("format")) {
      Object[] values = evaluateAll(json.list("format"));
      return String.format((String) values[0], Arrays.copyOfRange(values, 1, values.length));
    } else if (json.has("choice")) {
      return evaluate(json.object("cases").get(Long.toString(words[json.index("choice")])));
    } else if (json.has("castMessage")) {
      Object[] names = evaluateAll(json.list("castMessage"));
      return castMessage((String) names[0], classNamed(names[1]));
    } else if (json.has("new")) {
      return create(json);
    } else if (json.has("record")) {
      return rebuild(json);
    } else if (json.has("copy")) {
      return copy(json);
    } else if (json.has("amend")) {
      return amend((Throwable) evaluate(json.get("amend")), json.objects("changes"));
    } else if (json.has("print")) {
      return print(json);
    }
    throw new IllegalArgumentException("unknown recipe in the kernel interface: " + recipe);
  }

  private Object[] evaluateAll(List<?> recipes) {
    Object[] values = new Object[recipes.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluate(recipes.get(i));
    }
    return values;
  }

  private Object word(int index, ScalarType type) {
    long word = words[index];
    return type == ScalarType.HANDLE ? objects.withHandle((int) word) : type.box(word);
  }

  private static String concat(Object[] values) {
    StringBuilder text = new StringBuilder();
    for (Object value : values) {
      text.append(value);
    }
    return text.toString();
  }

  private String castMessage(String from, Class<?> to) {
    int lambda = from.indexOf("$$LambdaAt");
    return lambda < 0
        ? CastMessage.of(classNamed(from), to)
        : CastMessage.ofLambda(classNamed(from.substring(0, lambda)), to);
  }

  private Class<?> classNamed(Object name) {
    return catalog.require(((String) name).replace('.', '/'));
  }

  private Object print(JsonObject json) {
    PrintStream stream = json.text("stream").equals("err") ? System.err : System.out;
    String text = String.valueOf(evaluate(json.get("print")));
    stream.print(json.flag("newline") ? text + System.lineSeparator() : text);
    return null;
  }

  private Object construct(Class<?> type, JsonObject json) throws ReflectiveOperationException {
    Constructor<?> constructor =
        type.getDeclaredConstructor(
            MethodType.fromMethodDescriptorString(json.text("descriptor"), type.getClassLoader())
                .parameterArray());
    constructor.trySetAccessible();
    return constructor.newInstance(evaluateAll(json.list("arguments")));
  }

  private Object rebuild(JsonObject json) {
    Class<?> type = classNamed(json.text("record"));
    try {
      return construct(type, json);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make the kernel's " + type.getName() + " again", e);
    }
  }

  /** The constructor has run on the device, and must not run again. */
  private Object copy(JsonObject json) {
    Object[] copy = new Object[1];
    RawObjects.allocate(classNamed(json.text("copy")), copy, 0, 1);
    for (JsonObject entry : json.objects("fields")) {
      FieldAccess field = catalog.field(entry.text("owner"), entry.text("field"));
      if (field.isReference()) {
        field.set(copy[0], evaluate(entry.get("value")));
      } else {
        field.setWord(copy[0], words[entry.object("value").index("word")]);
      }
    }
    return copy[0];
  }

  private Throwable create(JsonObject json) {
    Class<?> type = classNamed(json.text("new"));
    Throwable created;
    try {
      created = (Throwable) construct(type, json);
    } catch (InvocationTargetException e) {
      // In Java too, this is what the kernel would have thrown.
      created = e.getCause();
    } catch (ReflectiveOperationException e) {
      created = new IllegalStateException("the kernel threw a " + type.getName(), e);
    }
    created.setStackTrace(stackTrace(json.objects("trace")));
    return created;
  }

  private Throwable amend(Throwable exception, List<JsonObject> changes) {
    for (JsonObject change : changes) {
      if (change.has("field")) {
        assign(exception, change);
      } else if (evaluate(change.get("cause")) instanceof Throwable cause
          && exception.getCause() == null) {
        exception.initCause(cause);
      }
    }
    return exception;
  }

  private void assign(Throwable exception, JsonObject change) {
    try {
      Field field = classNamed(change.text("owner")).getDeclaredField(change.text("field"));
      field.trySetAccessible();
      field.set(exception, evaluate(change.get("value")));
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      exception.addSuppressed(e);
    }
  }

  /** The kernel's frames, less those that a JVM would hide, then those that launched it. */
  private StackTraceElement[] stackTrace(List<JsonObject> frames) {
    List<StackTraceElement> trace = new ArrayList<>();
    for (JsonObject frame : frames) {
      String owner = frame.text("class");
      if (!catalog.isAlias(owner.replace('.', '/'))) {
        String file = frame.text("file");
        int line = frame.index("line");
        trace.add(
            new StackTraceElement(
                owner, frame.text("method"), file.isEmpty() ? null : file, line > 0 ? line : -1));
      }
    }
    StackTraceElement[] host = new Throwable().getStackTrace();
    int first = 0;
    while (first < host.length && !host[first].getClassName().equals(LAUNCHER)) {
      first++;
    }
    while (first < host.length && host[first].getClassName().equals(LAUNCHER)) {
      first++;
    }
    trace.addAll(Arrays.asList(host).subList(first, host.length));
    return trace.toArray(new StackTraceElement[0]);
  }
}
