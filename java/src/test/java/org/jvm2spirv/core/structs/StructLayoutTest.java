package org.jvm2spirv.core.structs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.Length;
import org.jvm2spirv.Position;

class StructLayoutTest {
  record Pair(@Position(1) byte low, @Position(0) double high) {}

  record Padded(
      @Position(0) byte tag,
      @Position(1) Pair pair,
      @Position(2) @Length(3) short[] counts,
      String note) {}

  static class Base {
    int z;
  }

  static final class Node extends Base {
    Pair b;
    float a;
    Node next;
    int[] unbounded;
    Thread.State state;
  }

  record Duplicate(@Position(0) int a, @Position(0) int b) {}

  record Negative(@Position(-1) int a, @Position(0) int b) {}

  record Gap(@Position(0) int a, @Position(2) int b) {}

  record Missing(@Position(0) int a, int b) {}

  record Loose(int a) {}

  record LooseInside(@Position(0) Loose inner) {}

  record NotAnArray(@Length(2) int a) {}

  record Empty(@Length(0) int[] a) {}

  @Test
  void positionsGiveTheLayoutOfC() {
    assertEquals(
        List.of("tag 0:0/32", "pair.high 0:8/32", "pair.low 0:16/32", "counts 0:24/32"),
        describe(Padded.class));
    assertEquals(List.of("note"), StructLayout.of(Padded.class).hostFields());
  }

  @Test
  void withoutThemEachMemberHasAColumn() {
    assertEquals(
        List.of("z 0:0/4", "a 1:0/4", "b.high 2:0/8", "b.low 3:0/1"), describe(Node.class));
    assertEquals(List.of("next", "state", "unbounded"), StructLayout.of(Node.class).hostFields());
  }

  @Test
  void errorsNameTheClassAndTheField() {
    assertError(Duplicate.class, "Duplicate.b has @Position(0), as a does");
    assertError(Negative.class, "Negative.a has @Position(-1), which is negative");
    assertError(Gap.class, "Gap.b has @Position(2), but position 1 is missing");
    assertError(
        Missing.class, "Missing.b has no @Position, which every member of a C struct needs");
    assertError(
        LooseInside.class, "Loose.a has no @Position, which every member of a C struct needs");
    assertError(NotAnArray.class, "NotAnArray.a has @Length, but is not an array of primitives");
    assertError(Empty.class, "Empty.a has @Length(0), which is not positive");
    assertThrows(IllegalArgumentException.class, () -> StructLayout.of(String.class));
    assertThrows(IllegalArgumentException.class, () -> StructLayout.of(Runnable.class));
  }

  @Test
  void aCompilerThatDisagreesIsCaught() {
    StructLayout layout = StructLayout.of(Loose.class);
    layout.verify(List.of(Map.of("path", "a", "type", "int", "stride", 4L)));
    assertThrows(
        IllegalStateException.class,
        () -> layout.verify(List.of(Map.of("path", "a", "type", "int", "stride", 8L))));
  }

  private static void assertError(Class<?> type, String message) {
    assertEquals(
        StructLayoutTest.class.getName() + "$" + message,
        assertThrows(IllegalArgumentException.class, () -> StructLayout.of(type)).getMessage());
  }

  private static List<String> describe(Class<?> type) {
    return StructLayout.of(type).members().stream()
        .map(m -> m.path() + " " + m.column() + ":" + m.offset() + "/" + m.stride())
        .toList();
  }
}
