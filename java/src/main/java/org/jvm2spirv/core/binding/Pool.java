package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.Setting;
import org.jvm2spirv.core.jni.RawObjects;
import org.jvm2spirv.core.reflect.Factory;
import org.jvm2spirv.core.reflect.FieldAccess;
import org.jvm2spirv.core.reflect.Words;
import org.jvm2spirv.core.tables.Blocks;
import org.jvm2spirv.core.tables.References;
import org.jvm2spirv.core.tables.Table;
import org.jvm2spirv.core.tables.Tables;

/** The rows of a table that a kernel may take for new objects, and the making of those objects. */
final class Pool {
  // The compiler counts a loop's body once, so there is room for more. Rows that stay unused are
  // neither touched nor moved.
  private static final long HEADROOM_FACTOR = 15;
  private static final long LEAST_HEADROOM = 1 << 20;
  private static final long MOST_HEADROOM = 1 << 23;

  private final Table table;
  private final Tables tables;
  private final Map<FieldAccess, Column> columns = new LinkedHashMap<>();

  /** The first free row, and the rows that there is room for. */
  private final int[] counters = new int[2];

  private Factory factory;

  Pool(Table table, Tables tables, Factory factory) {
    this.table = table;
    this.tables = tables;
    this.factory = factory;
  }

  /** Adds a column that the kernel writes. */
  void add(FieldAccess field, Column column) {
    columns.put(field, column);
    if (field.isReference()) {
      // The objects must exist before they can refer to each other.
      factory = null;
    }
  }

  /** Empties the pool and sizes it for {@code expected} objects; returns the kernel's argument. */
  int[] reset(long expected, long maxBufferBytes) {
    long most = Math.min(tables.maxRows(), maxBufferBytes / Long.BYTES);
    long rows = Setting.POOL_ROWS.count();
    if (rows == 0) {
      rows = Math.min(expected, most);
      rows += Math.max(LEAST_HEADROOM, Math.min(rows * HEADROOM_FACTOR, MOST_HEADROOM));
    }
    counters[0] = table.size();
    counters[1] = (int) Math.max(table.size(), Math.min(table.size() + Math.min(rows, most), most));
    return counters;
  }

  /** The rows that the table's columns need room for. */
  int capacity() {
    return counters[1];
  }

  /** Makes an object for each row that the kernel took. */
  void makeObjects() {
    int first = table.size();
    long end = Math.min(Integer.toUnsignedLong(counters[0]), capacity());
    Object[] made = new Object[(int) end - first];
    table.setMade(made);
    for (Column column : columns.values()) {
      column.openToRead(made.length == 0 ? 0 : end);
    }
    Blocks.forEach(
        first,
        end,
        Blocks.ROWS,
        (from, to) -> {
          if (factory != null) {
            construct((int) from, (int) to);
          } else {
            RawObjects.allocate(table.type(), made, (int) from - first, (int) to - first);
          }
        });
  }

  /** Sets the fields of the new objects, once every pool has made its own. */
  void fillObjects() {
    if (factory == null) {
      Blocks.forEach(
          table.size(),
          table.size() + table.made().length,
          Blocks.ROWS,
          (from, to) ->
              columns.forEach(
                  (field, column) -> fill(field, column.slice(from, to), (int) from, (int) to)));
    }
  }

  /** Lets go of the new objects. */
  void clear() {
    table.clearMade();
  }

  private void construct(int from, int to) {
    List<String> names = factory.fields();
    ByteBuffer[] sources = new ByteBuffer[names.size()];
    int[] widths = new int[sources.length];
    columns.forEach(
        (field, column) -> {
          sources[names.indexOf(field.name())] = column.slice(from, to);
          widths[names.indexOf(field.name())] = column.width();
        });
    Object[] made = table.made();
    long[] words = new long[sources.length];
    for (int row = from; row < to; row++) {
      for (int i = 0; i < words.length; i++) {
        words[i] = sources[i] == null ? 0 : Words.get(sources[i], row - from, widths[i]);
      }
      made[row - table.size()] = factory.make(words);
    }
  }

  private void fill(FieldAccess field, ByteBuffer values, int from, int to) {
    int offset = from - table.size();
    if (!field.isReference()) {
      field.mover().scatter(table.made(), offset, offset + to - from, values);
      return;
    }
    References references = table.references(field);
    Object[] targets = new Object[to - from];
    for (int i = 0; i < targets.length; i++) {
      int handle = values.getInt(i * Integer.BYTES);
      references.record(from + i, handle);
      Object target = tables.object(handle);
      // A work-item that failed may have left its row unwritten.
      targets[i] = field.canHold(target) ? target : null;
    }
    field.mover().storeAll(table.made(), offset, targets);
  }
}
