package org.jvm2spirv.core.tables;

import java.nio.IntBuffer;
import org.jvm2spirv.core.reflect.FieldMover;

/** One reference field of each row of a table. */
final class FieldReferences extends References {
  private final Table table;
  private final FieldMover field;

  FieldReferences(Table table, FieldMover field) {
    this.table = table;
    this.field = field;
  }

  /** Numbers the field of the rows that come next. */
  void numberRows(int first, int end, Tables tables) {
    Object[] rows = table.rows();
    Object[] values = new Object[end - first];
    for (int row = first; row < end; row++) {
      values[row - first] = field.load(rows[row]);
    }
    number(values, tables);
  }

  @Override
  public int count() {
    return table.size();
  }

  @Override
  boolean match(int from, int to, Tables tables) {
    Object[] rows = table.rows();
    for (int row = from; row < to; row++) {
      if (!tables.isNamedBy(field.load(rows[row]), handleAt(row))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void scatter(int from, int to, IntBuffer found, Tables tables) {
    unpack();
    Object[] rows = table.rows();
    for (int row = from; row < to; row++) {
      int handle = found.get(row - from);
      if (update(row, handle)) {
        field.store(rows[row], tables.object(handle));
      }
    }
  }
}
