package org.jvm2spirv.core.binding;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.reflect.ScalarType;
import org.jvm2spirv.core.shape.Form;
import org.jvm2spirv.core.shape.ObjectGraph;
import org.jvm2spirv.core.tables.ArrayReferences;
import org.jvm2spirv.core.tables.DenseArray;
import org.jvm2spirv.core.tables.References;
import org.jvm2spirv.core.tables.Table;
import org.jvm2spirv.core.tables.Tables;
import org.jvm2spirv.core.variants.Argument;
import org.jvm2spirv.core.variants.Argument.Kind;
import org.jvm2spirv.core.variants.Variant;

/** Moves one object graph into the columns that one variant takes, and back. */
final class Marshaller {
  private final Variant variant;
  private final List<Argument> arguments;
  private final ObjectGraph graph;
  private final Tables tables;

  /** The column of each argument that has one. */
  private final Column[] bound;

  /** Every column, by what it copies, so that one follows an array that is swapped with another. */
  private final Map<Object, Column> columns = new IdentityHashMap<>();

  private final Map<Class<?>, Pool> pools = new IdentityHashMap<>();

  /** The arguments whose columns are moved in one pass: the fields of a table, or one alone. */
  private final Map<Object, List<Integer>> passes = new IdentityHashMap<>();

  Marshaller(Variant variant, ObjectGraph graph) {
    this.variant = variant;
    this.graph = graph;
    arguments = variant.arguments();
    tables = graph.tables();
    bound = new Column[arguments.size()];
    for (Argument argument : arguments) {
      if (argument.kind() == Kind.POOL) {
        Class<?> type = argument.table();
        pools.put(type, new Pool(tables.of(type), tables, argument.factory()));
      }
    }
    for (int i = 0; i < bound.length; i++) {
      Argument argument = arguments.get(i);
      if (needsColumn(argument)) {
        Object pass = argument.kind() == Kind.COLUMN ? argument.table() : argument;
        passes.computeIfAbsent(pass, key -> new ArrayList<>()).add(i);
      }
    }
  }

  /** Whether an argument is a buffer that is gathered from the graph. */
  private boolean needsColumn(Argument argument) {
    if (argument.kind() != Kind.ARRAY) {
      return argument.table() != null
          && argument.kind() != Kind.POOL
          && argument.kind() != Kind.ROW;
    }
    return !argument.local()
        && (argument.type() == ScalarType.HANDLE
            || variant.shape().form(argument.step()) == Form.DENSE);
  }

  /** Finds the columns for the objects of this launch. */
  void select(Object[] objects) {
    for (List<Integer> pass : passes.values()) {
      for (int index : pass) {
        Argument argument = arguments.get(index);
        if (argument.kind() == Kind.ARRAY) {
          bound[index] = arrayColumn(argument, objects[argument.step()]);
        } else if (bound[index] == null) {
          bound[index] = tableColumn(argument, tables.of(argument.table()));
          columns.put(argument, bound[index]);
        }
      }
    }
  }

  /** Empties a table's pool, and returns the argument for it. */
  int[] resetPool(Class<?> table, long expected) {
    return pools.get(table).reset(expected, variant.target().device().maxAllocationBytes());
  }

  /** Fills the selected columns and sets them as arguments. The pools have been reset. */
  void gather(NativeLaunch launch) {
    for (List<Integer> pass : passes.values()) {
      List<Column> stale = new ArrayList<>();
      for (int index : pass) {
        Argument argument = arguments.get(index);
        Pool pool = argument.kind() == Kind.COLUMN ? pools.get(argument.table()) : null;
        long room = pool != null ? pool.capacity() : bound[index].count();
        launch.setResident(index, bound[index].reserve(room), argument.writes());
        if (bound[index].needsGather()) {
          stale.add(bound[index]);
        }
      }
      Column.gatherAll(stale);
    }
  }

  /** Makes the kernel's new objects, and copies back the columns that it writes. */
  void scatter() {
    Pool.makeAll(pools.values());
    for (List<Integer> pass : passes.values()) {
      List<Column> written = new ArrayList<>();
      for (int index : pass) {
        if (arguments.get(index).writes() && bound[index].needsScatter()) {
          written.add(bound[index]);
        }
      }
      Column.scatterAll(written);
    }
  }

  /** Ends a launch, which has {@code succeeded} if it ran to its end and was scattered. */
  void finish(boolean succeeded) {
    boolean renumbered = succeeded && !pools.isEmpty() && graph.adoptMade();
    for (Pool pool : pools.values()) {
      pool.clear();
    }
    if (renumbered || !succeeded) {
      for (Column column : columns.values()) {
        if (!(column instanceof ElementColumn)) {
          column.invalidate();
        }
      }
    }
  }

  /** The columns that hold the elements of primitive arrays. */
  List<ElementColumn> elementColumns() {
    List<ElementColumn> found = new ArrayList<>();
    for (Column column : columns.values()) {
      if (column instanceof ElementColumn elements) {
        found.add(elements);
      }
    }
    return found;
  }

  /** Frees the columns, after bringing back what explicit mode holds in them if {@code keep}. */
  void close(boolean keep) {
    if (keep) {
      elementColumns().forEach(ElementColumn::release);
    }
    columns.values().forEach(Column::close);
    columns.clear();
  }

  private Column arrayColumn(Argument argument, Object array) {
    if (argument.type() != ScalarType.HANDLE) {
      DenseArray dense = graph.dense(argument.step());
      return columns.computeIfAbsent(
          dense, key -> new ElementColumn(dense.leaves(), argument.type()));
    }
    References numbered = graph.elements(argument.step());
    if (numbered != null) {
      return columns.computeIfAbsent(numbered, key -> new HandleColumn(numbered, tables));
    }
    HandleColumn storedInto =
        (HandleColumn) columns.computeIfAbsent(argument, key -> new HandleColumn(null, tables));
    storedInto.redirect(new ArrayReferences((Object[]) array));
    return storedInto;
  }

  private Column tableColumn(Argument argument, Table table) {
    boolean handles = argument.type() == ScalarType.HANDLE;
    if (argument.kind() == Kind.ELEMENTS) {
      return handles
          ? new HandleColumn(table.elements(), tables)
          : new ElementColumn(table.packed(), argument.type());
    }
    if (argument.kind() != Kind.COLUMN) {
      return new ExtentColumn(table.packed(), argument.kind() == Kind.STARTS);
    }
    Column column =
        handles
            ? new HandleColumn(table.references(argument.field()), tables)
            : new ValueColumn(table, argument.field(), argument.reads());
    if (argument.writes() && pools.containsKey(table.type())) {
      pools.get(table.type()).add(argument.field(), column);
    }
    return column;
  }
}
