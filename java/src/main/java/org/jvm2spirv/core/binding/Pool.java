package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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

  private final Factory factory;

  Pool(Table table, Tables tables, Factory factory) {
    this.table = table;
    this.tables = tables;
    this.factory = factory;
  }

  /** Adds a column that the kernel writes. */
  void add(FieldAccess field, Column column) {
    columns.put(field, column);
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

  /**
   * Makes an object for each row that the kernel took. A constructor needs the objects that it is
   * passed, so those that have no factory, or that may refer to each other, start blank.
   */
  static void makeAll(Collection<Pool> pools) {
    pools.forEach(Pool::open);
    List<Pool> waiting = new ArrayList<>(pools);
    List<Pool> blank = new ArrayList<>();
    waiting.removeIf(pool -> pool.table.made().length == 0);
    while (!waiting.isEmpty()) {
      Pool next =
          waiting.stream().min(Comparator.comparingInt(pool -> pool.needs(waiting))).orElseThrow();
      if (next.factory != null && next.needs(waiting) == 0) {
        next.forEachBlock(next::construct);
      } else {
        next.forEachBlock(next::allocate);
        blank.add(next);
      }
      waiting.remove(next);
    }
    for (Pool pool : blank) {
      pool.forEachBlock(pool::fill);
    }
  }

  /** Lets go of the new objects. */
  void clear() {
    table.clearMade();
  }

  private void open() {
    long end = Math.min(Integer.toUnsignedLong(counters[0]), capacity());
    table.setMade(new Object[(int) end - table.size()]);
    for (Column column : columns.values()) {
      column.openToRead(end == table.size() ? 0 : end);
    }
  }

  /** How many of the pools have objects that its factory may be passed. */
  private int needs(List<Pool> pools) {
    int needed = 0;
    for (Pool other : pools) {
      if (factory != null
          && columns.keySet().stream().anyMatch(field -> field.canHoldAny(other.table.type()))) {
        needed++;
      }
    }
    return needed;
  }

  private void forEachBlock(Blocks.Body body) {
    Blocks.forEach(table.size(), table.size() + table.made().length, Blocks.ROWS, body);
  }

  private void allocate(long from, long to) {
    RawObjects.allocate(
        table.type(), table.made(), (int) from - table.size(), (int) to - table.size());
  }

  private void construct(long from, long to) {
    List<String> names = factory.fields();
    ByteBuffer[] sources = new ByteBuffer[names.size()];
    int[] widths = new int[sources.length];
    Object[][] targets = new Object[sources.length][];
    columns.forEach(
        (field, column) -> {
          int place = names.indexOf(field.name());
          if (field.isReference()) {
            targets[place] = targetsOf(field, from, to);
          } else {
            sources[place] = column.slice(from, to);
            widths[place] = column.width();
          }
        });
    Object[] made = new Object[(int) (to - from)];
    long[] words = new long[sources.length];
    Object[] references = new Object[sources.length];
    for (int row = 0; row < made.length; row++) {
      for (int i = 0; i < words.length; i++) {
        if (sources[i] != null) {
          words[i] = Words.get(sources[i], row, widths[i]);
        } else if (targets[i] != null) {
          references[i] = targets[i][row];
        }
      }
      made[row] = factory.make(words, references);
    }
    // One bulk copy costs the collector far less than a store for each.
    System.arraycopy(made, 0, table.made(), (int) from - table.size(), made.length);
  }

  private void fill(long from, long to) {
    int offset = (int) from - table.size();
    columns.forEach(
        (field, column) -> {
          if (field.isReference()) {
            field.mover().storeAll(table.made(), offset, targetsOf(field, from, to));
          } else {
            field
                .mover()
                .scatter(table.made(), offset, (int) to - table.size(), column.slice(from, to));
          }
        });
  }

  /** The objects that a field of some new rows refers to. */
  private Object[] targetsOf(FieldAccess field, long from, long to) {
    ByteBuffer handles = columns.get(field).slice(from, to);
    References references = table.references(field);
    Object[] targets = new Object[(int) (to - from)];
    for (int i = 0; i < targets.length; i++) {
      int handle = handles.getInt(i * Integer.BYTES);
      references.record((int) from + i, handle);
      Object target = tables.object(handle);
      // A work-item that failed may have left its row unwritten.
      targets[i] = field.canHold(target) ? target : null;
    }
    return targets;
  }
}
