package org.jvm2spirv.core.structs;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Objects;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.structs.StructLayout.Member;
import org.jvm2spirv.core.structs.StructType.Slot;

/** Turns the elements of one struct array into objects and back, on the host. */
public final class StructCodec {
  private final StructLayout layout;
  private final List<Member> members;
  private final Memory[] columns;
  private final Object[][] hostColumns;

  /** A codec for these columns. It holds the fields that take no bytes itself. */
  public StructCodec(StructLayout layout, Memory[] columns, long length) {
    this.layout = layout;
    this.columns = columns.clone();
    members = layout.members();
    List<String> hostFields = layout.hostFields();
    if (!hostFields.isEmpty() && length > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          layout.type().getName()
              + "."
              + hostFields.get(0)
              + " stays in a Java array, which cannot have "
              + length
              + " elements");
    }
    hostColumns = new Object[hostFields.size()][hostFields.isEmpty() ? 0 : (int) length];
  }

  /** A new object with an element's values. */
  public Object load(long index) {
    return new Walk(index).load(layout.root());
  }

  /** Stores an object's values, or throws and stores none. */
  public void store(long index, Object value) {
    Walk walk = new Walk(index);
    Object[] leaves = new Object[members.size() + hostColumns.length];
    walk.collect(layout.root(), value, leaves);
    for (int i = 0; i < members.size(); i++) {
      storeMember(members.get(i), index, leaves[i]);
    }
    for (int i = 0; i < hostColumns.length; i++) {
      hostColumns[i][(int) index] = leaves[members.size() + i];
    }
  }

  private void storeMember(Member member, long index, Object value) {
    boolean isArray = value.getClass().isArray();
    for (int i = 0; i < member.count(); i++) {
      Object scalar = isArray ? Array.get(value, i) : value;
      member.type().store(columns[member.column()], member.address(index, i), scalar);
    }
  }

  private Object loadScalar(Member member, long index, int scalar) {
    return member.type().load(columns[member.column()], member.address(index, scalar));
  }

  /**
   * A depth-first walk of one element, which meets members and host fields in the layout's order.
   */
  private final class Walk {
    private final long index;
    private int nextMember;
    private int nextHostField;

    Walk(long index) {
      this.index = index;
    }

    Object load(StructType struct) {
      Object[] values = new Object[struct.slots().size()];
      for (int i = 0; i < values.length; i++) {
        Slot slot = struct.slots().get(i);
        values[i] =
            switch (slot.kind()) {
              case SCALAR -> loadScalar(members.get(nextMember++), index, 0);
              case ARRAY -> loadArray(slot, members.get(nextMember++));
              case NESTED -> load(slot.nested());
              case HOST -> hostColumns[nextHostField++][(int) index];
            };
      }
      return struct.instances().make(values);
    }

    /** Checks an object, and lists the values of its members and then of its host fields. */
    void collect(StructType struct, Object object, Object[] leaves) {
      if (object.getClass() != struct.type()) {
        throw new IllegalArgumentException(
            "a "
                + object.getClass().getName()
                + " does not fit a struct of "
                + struct.type().getName());
      }
      for (int i = 0; i < struct.slots().size(); i++) {
        Slot slot = struct.slots().get(i);
        Object value = struct.instances().read(object, i);
        switch (slot.kind()) {
          case HOST -> leaves[members.size() + nextHostField++] = value;
          case NESTED -> collect(slot.nested(), checked(slot, value), leaves);
          default -> leaves[nextMember++] = checked(slot, value);
        }
      }
    }

    private Object loadArray(Slot slot, Member member) {
      Object array = Array.newInstance(slot.field().getType().getComponentType(), member.count());
      for (int i = 0; i < member.count(); i++) {
        Array.set(array, i, loadScalar(member, index, i));
      }
      return array;
    }
  }

  private static Object checked(Slot slot, Object value) {
    Objects.requireNonNull(
        value, () -> slot.field().getName() + " is null, and a struct has no room for that");
    if (slot.kind() == StructFields.Kind.ARRAY && Array.getLength(value) != slot.count()) {
      throw StructFields.error(
          slot.field(),
          "has @Length(" + slot.count() + "), but " + Array.getLength(value) + " elements");
    }
    return value;
  }
}
