package org.jvm2spirv.core.shape;

import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.reflect.FieldAccess;

/** A reference field, an element of an array, a static final scalar or a string literal. */
final class Step {
  /** What {@link #read} gives where there is nothing to read. */
  static final Object UNUSED = new Object();

  /** What {@link #read} gives for a scalar, whose value is {@link #bits()}. */
  static final Object SCALAR = new Object();

  /** Global and constant steps are alike in all but size, and may name one object. */
  enum Space {
    GLOBAL,
    LOCAL,
    PRIVATE
  }

  final int parent;
  final String owner;
  final String field;
  final int index;
  final Space space;
  final boolean constant;
  final boolean elements;
  final boolean rearranged;
  final boolean tabled;

  private final ClassCatalog catalog;

  /** Found at the first read. Racing threads store the same value. */
  private volatile FieldAccess access;

  Step(JsonObject json, ClassCatalog catalog) {
    this.catalog = catalog;
    parent = json.index("parent");
    owner = json.text("owner");
    field = json.text("field");
    index = json.index("index");
    String addressSpace = json.text("addressSpace");
    constant = addressSpace.equals("constant");
    space =
        addressSpace.equals("local")
            ? Space.LOCAL
            : addressSpace.equals("private") ? Space.PRIVATE : Space.GLOBAL;
    elements = json.flag("elements");
    rearranged = json.flag("rearranged");
    tabled = json.flag("tabled");
  }

  /** Reads the step from its parent's object, which is null for a static. */
  Object read(Object holder) {
    if (index >= 0) {
      return holder instanceof Object[] array && index < array.length ? array[index] : UNUSED;
    }
    if (owner.isEmpty()) {
      return field.intern();
    }
    FieldAccess known = access;
    if (known == null) {
      if (holder != null && !catalog.extendsNamed(holder.getClass(), owner)) {
        return UNUSED;
      }
      known = catalog.field(owner, field);
      access = known;
    }
    if (known.isReference()) {
      return known.get(holder);
    }
    return holder == null && known.isFinal() ? SCALAR : UNUSED;
  }

  /** The field, or null if the step has never been read or is an element. */
  FieldAccess access() {
    return access;
  }

  /** The value of a step that reads as {@link #SCALAR}. */
  long bits() {
    return access.getWord(null);
  }
}
