package org.jvm2spirv.core;

/** The columns of a struct array. The compiler reads {@link #columns} by name. */
public final class StructStorage {
  final Class<?> elementClass;
  final Memory[] columns;

  StructStorage(Class<?> elementClass, Memory[] columns) {
    this.elementClass = elementClass;
    this.columns = columns;
  }
}
