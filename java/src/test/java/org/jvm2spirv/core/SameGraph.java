package org.jvm2spirv.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;

/** Asserts that two object graphs have the same values and the same sharing. */
final class SameGraph {
  private record Pair(String path, Object expected, Object actual) {}

  private final Map<Object, Object> forward = new IdentityHashMap<>();
  private final Map<Object, Object> backward = new IdentityHashMap<>();
  private final Queue<Pair> pending = new ArrayDeque<>();

  private SameGraph() {}

  static void check(String name, Object expected, Object actual) {
    SameGraph graph = new SameGraph();
    graph.pending.add(new Pair(name, expected, actual));
    while (!graph.pending.isEmpty()) {
      Pair pair = graph.pending.remove();
      String path = pair.path().substring(Math.max(0, pair.path().length() - 80));
      graph.compare(path, pair.expected(), pair.actual());
    }
  }

  private void compare(String path, Object expected, Object actual) {
    if (expected == null || actual == null || expected == actual) {
      assertSame(expected, actual, path);
      return;
    }
    Class<?> type = expected.getClass();
    assertEquals(type, actual.getClass(), path);
    if (!type.isArray() && type.getName().startsWith("java.")) {
      assertEquals(expected.toString(), actual.toString(), path);
    } else if (forward.containsKey(expected) || backward.containsKey(actual)) {
      assertSame(forward.get(expected), actual, path + " is shared differently");
    } else {
      forward.put(expected, actual);
      backward.put(actual, expected);
      addParts(path, expected, actual);
    }
  }

  private void addParts(String path, Object expected, Object actual) {
    if (expected.getClass().isArray()) {
      assertEquals(Array.getLength(expected), Array.getLength(actual), path + ".length");
      for (int i = 0; i < Array.getLength(expected); i++) {
        pending.add(new Pair(path + "[" + i + "]", Array.get(expected, i), Array.get(actual, i)));
      }
    }
    for (Class<?> type = expected.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          pending.add(
              new Pair(path + "." + field.getName(), read(field, expected), read(field, actual)));
        }
      }
    }
  }

  private static Object read(Field field, Object holder) {
    try {
      field.setAccessible(true);
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }
}
