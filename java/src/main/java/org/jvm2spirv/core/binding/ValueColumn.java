package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import org.jvm2spirv.core.reflect.FieldAccess;
import org.jvm2spirv.core.reflect.FieldMover;
import org.jvm2spirv.core.tables.Table;

/** A primitive field of each row of a table. */
final class ValueColumn extends Column {
  private final Table table;
  private final FieldAccess field;
  private final FieldMover mover;
  private final boolean read;

  ValueColumn(Table table, FieldAccess field, boolean read) {
    super(field.type().bytes());
    this.table = table;
    this.field = field;
    this.read = read;
    mover = field.mover();
  }

  @Override
  long count() {
    return table.size();
  }

  /** A column that is only written goes up too: the kernel need not write every row. */
  @Override
  boolean needsGather() {
    return !field.isFinal() || (read && !(isFilled() && field.isImmutable()));
  }

  @Override
  void gather(long from, long to, ByteBuffer out) {
    mover.gather(table.rows(), (int) from, (int) to, out);
  }

  @Override
  boolean needsScatter() {
    return !field.isFinal();
  }

  @Override
  void scatter(long from, long to, ByteBuffer in) {
    mover.scatter(table.rows(), (int) from, (int) to, in);
  }
}
