package org.jvm2spirv.core.structs;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each scalar of a class lies in the columns of a struct array. */
public final class StructLayout {
  /** A scalar or a fixed-length array, as in the kernel interface. Offset and stride are bytes. */
  public record Member(String path, Scalar type, int count, int column, int offset, int stride) {
    /** Where one of its scalars is in its column. */
    public long address(long element, int scalar) {
      return element * stride + offset + (long) scalar * type.bytes();
    }
  }

  private static final ClassValue<StructLayout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected StructLayout computeValue(Class<?> type) {
          return new StructLayout(type);
        }
      };

  private final StructType root;
  private final boolean likeC;

  // Both are in the order of a depth-first walk of the root.
  private final List<Member> members = new ArrayList<>();
  private final List<String> hostFields = new ArrayList<>();

  private StructLayout(Class<?> type) {
    if (!StructFields.canBeStruct(type)) {
      throw new IllegalArgumentException(
          type.getName()
              + " cannot be a struct: that takes a record or a concrete class of your own");
    }
    likeC = StructFields.hasPositions(StructFields.of(type));
    root = new StructType(type, likeC, Set.of());
    flatten(root, "", 0);
  }

  /**
   * The layout of a class.
   *
   * @throws IllegalArgumentException if it has none, naming the class and the field at fault
   */
  public static StructLayout of(Class<?> type) {
    return LAYOUTS.get(type);
  }

  /** The class. */
  public Class<?> type() {
    return root.type();
  }

  /** What takes bytes. */
  public List<Member> members() {
    return Collections.unmodifiableList(members);
  }

  /** The paths of the fields that take none. */
  public List<String> hostFields() {
    return Collections.unmodifiableList(hostFields);
  }

  /** The number of columns in memory. */
  public int columns() {
    return likeC ? Math.min(1, members.size()) : members.size();
  }

  /** The alignment of the C struct. */
  public int alignment() {
    return root.alignment();
  }

  /** The size of the C struct. */
  public int structBytes() {
    if (!likeC || members.isEmpty()) {
      throw new IllegalArgumentException(
          type().getName() + " is not a C struct: give its members a @Position");
    }
    return root.bytes();
  }

  /** The number of C structs that a buffer has left. */
  public int structsIn(ByteBuffer buffer) {
    if (buffer.remaining() % structBytes() != 0) {
      throw new IllegalArgumentException(
          buffer.remaining()
              + " bytes are not a whole number of "
              + type().getName()
              + ", which takes "
              + structBytes());
    }
    if (buffer.order() != ByteOrder.nativeOrder()) {
      throw new IllegalArgumentException(
          "structs are in the machine's byte order: call order(ByteOrder.nativeOrder())");
    }
    return buffer.remaining() / structBytes();
  }

  /** The one scalar at a path such as {@code position.x} or {@code weights[2]}. */
  public Member scalarAt(String path) {
    for (Member member : members) {
      int scalar = subscript(path, member);
      if (scalar >= 0 && scalar < member.count) {
        int offset = (int) member.address(0, scalar);
        return new Member(path, member.type, 1, member.column, offset, member.stride);
      }
    }
    List<String> paths = members.stream().map(Member::path).toList();
    throw new IllegalArgumentException(
        type().getName() + " has no scalar " + path + "; its members are " + paths);
  }

  /** Checks that the compiler, whose members are maps as in the interface's JSON, agrees. */
  public void verify(List<?> compiled) {
    List<Member> theirs = compiled.stream().map(json -> parse((Map<?, ?>) json)).toList();
    if (!theirs.equals(members)) {
      throw new IllegalStateException(
          "the kernel has " + type().getName() + " as " + theirs + ", and the array as " + members);
    }
  }

  StructType root() {
    return root;
  }

  private void flatten(StructType struct, String prefix, int base) {
    for (StructType.Slot slot : struct.slots()) {
      String path = prefix + slot.field().getName();
      switch (slot.kind()) {
        case HOST -> hostFields.add(path);
        case NESTED -> flatten(slot.nested(), path + ".", base + slot.offset());
        default -> members.add(member(path, slot, base));
      }
    }
  }

  private Member member(String path, StructType.Slot slot, int base) {
    Scalar type = slot.scalar();
    return likeC
        ? new Member(path, type, slot.count(), 0, base + slot.offset(), root.bytes())
        : new Member(path, type, slot.count(), members.size(), 0, slot.count() * type.bytes());
  }

  /** Which of the member's scalars the path names, or -1. */
  private static int subscript(String path, Member member) {
    if (!path.startsWith(member.path)) {
      return -1;
    }
    String rest = path.substring(member.path.length());
    if (rest.isEmpty()) {
      return member.count == 1 ? 0 : -1;
    }
    return rest.matches("\\[\\d{1,9}]") ? Integer.parseInt(rest, 1, rest.length() - 1, 10) : -1;
  }

  private static Member parse(Map<?, ?> json) {
    return new Member(
        (String) json.get("path"),
        Scalar.named((String) json.get("type")),
        number(json, "count", 1),
        number(json, "column", 0),
        number(json, "offset", 0),
        number(json, "stride", 0));
  }

  private static int number(Map<?, ?> json, String key, int absent) {
    return json.get(key) instanceof Number number ? number.intValue() : absent;
  }
}
