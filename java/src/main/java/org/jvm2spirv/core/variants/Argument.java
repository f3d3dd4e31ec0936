package org.jvm2spirv.core.variants;

import java.util.Locale;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.reflect.Factory;
import org.jvm2spirv.core.reflect.FieldAccess;
import org.jvm2spirv.core.reflect.ScalarType;

/**
 * A parameter of a compiled kernel, with its names resolved.
 *
 * @param step the step of the reach that it belongs to, or -1
 * @param field null unless it is a scalar, a cell or a column
 * @param table null unless it is part of a table
 * @param factory the maker of the objects of a pool, if their class has one
 * @param size the expression for the rows that a work-item takes from a pool
 */
public record Argument(
    String name,
    Kind kind,
    ScalarType type,
    boolean local,
    int step,
    FieldAccess field,
    Class<?> table,
    int dimension,
    Factory factory,
    Object size,
    boolean reads,
    boolean writes) {

  /** The kinds of docs/interface.md. The runtime supplies all that are not named here. */
  public enum Kind {
    SCALAR,
    CELL,
    ARRAY,
    LENGTH,
    LAYOUT,
    MEMORY,
    ROW,
    COLUMN,
    STARTS,
    LENGTHS,
    ELEMENTS,
    POOL,
    SUPPLIED;

    static Kind named(String name) {
      for (Kind kind : values()) {
        if (kind.name().toLowerCase(Locale.ROOT).equals(name)) {
          return kind;
        }
      }
      return SUPPLIED;
    }
  }

  static Argument parse(JsonObject json, ClassCatalog catalog) {
    Kind kind = Kind.named(json.text("kind"));
    boolean hasField = kind == Kind.SCALAR || kind == Kind.CELL || kind == Kind.COLUMN;
    String table = json.text("table");
    return new Argument(
        json.text("name"),
        kind,
        ScalarType.named(json.text("type")),
        json.text("addressSpace").equals("local"),
        json.index("object"),
        hasField ? catalog.field(json.text("owner"), json.text("field")) : null,
        table.isEmpty() ? null : catalog.require(table),
        (int) json.number("dimension"),
        kind == Kind.POOL ? Factory.of(catalog.require(table)) : null,
        json.get("size"),
        json.flag("reads"),
        json.flag("writes"));
  }
}
