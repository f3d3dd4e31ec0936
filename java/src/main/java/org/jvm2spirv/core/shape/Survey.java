package org.jvm2spirv.core.shape;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.StructStorage;
import org.jvm2spirv.core.tables.DenseArray;
import org.jvm2spirv.core.tables.RowOwners;
import org.jvm2spirv.core.tables.Table;
import org.jvm2spirv.core.tables.Tables;

/** One walk over all that a kernel object reaches, given the classes that have tables. */
final class Survey {
  private final Reach reach;
  private final List<Class<?>> classes;
  final Tables tables;
  final Placement[] placements;

  /**
   * Walks the objects.
   *
   * @param open whether further classes may get tables
   * @throws Tables.UnexpectedClassException if one needs a table and may not have it
   */
  Survey(Reach reach, Object kernel, List<Class<?>> classes, boolean open) {
    this.reach = reach;
    this.classes = classes;
    tables = new Tables(kernel, classes, open, reach.links, reach.catalog);
    placements = new Placement[reach.size()];
    for (int i = 0; i < placements.length; i++) {
      place(i, i == 0 ? kernel : read(reach.steps[i]));
    }
    for (int i = 1; i < placements.length; i++) {
      chooseForm(placements[i]);
    }
    fillTables();
    for (Placement placement : placements) {
      finish(placement);
    }
  }

  /**
   * A class that turns out to need a table makes rows of the steps that have it, which changes what
   * else is reached. So the walk is repeated until it finds no such class.
   */
  static Shape describe(Reach reach, Object kernel) {
    List<Class<?>> classes = new ArrayList<>();
    while (true) {
      Survey survey = new Survey(reach, kernel, classes, true);
      classes = survey.neededClasses();
      if (!survey.changesWith(classes)) {
        return new Shape(reach, survey.found(), classes, survey.tables.holdsKernel());
      }
    }
  }

  private Object read(Step step) {
    if (step.parent < 0) {
      return step.read(null);
    }
    Placement parent = placements[step.parent];
    if (parent.found.form == Form.SAME) {
      parent = placements[parent.found.sameAs];
    }
    return parent.found.form.hasChildren() ? step.read(parent.object) : Step.UNUSED;
  }

  /** Settles all forms but those of arrays, which depend on later steps. */
  private void place(int index, Object object) {
    Step step = reach.steps[index];
    Placement placement = new Placement(object, step);
    placements[index] = placement;
    Found found = placement.found;
    if (object == null || object == Step.UNUSED) {
      found.form = object == null ? Form.NULL : Form.UNUSED;
    } else if (object == Step.SCALAR) {
      found.form = Form.CONSTANT;
      found.bits = step.bits();
    } else {
      int first = firstWith(placement);
      placements[first].addFlags(step);
      found.type = object.getClass();
      found.sameAs = first < index ? first : -1;
      found.form = first < index ? Form.SAME : plainForm(placement);
      // Later steps name statics that only this class's loader may know.
      reach.catalog.nameOf(found.type);
    }
  }

  private int firstWith(Placement wanted) {
    int first = 0;
    while (placements[first].object != wanted.object
        || placements[first].step.space != wanted.step.space) {
      first++;
    }
    return first;
  }

  private Form plainForm(Placement placement) {
    if (placement.object instanceof Memory) {
      return Form.MEMORY;
    }
    if (canBeRow(placement) && (placement.tabled || joinsTable(placement, classes))) {
      return Form.ROW;
    }
    return placement.found.type.isArray() ? Form.ARRAY : Form.OBJECT;
  }

  private boolean canBeRow(Placement placement) {
    return placement != placements[0] && placement.isGlobal();
  }

  private static boolean joinsTable(Placement placement, List<Class<?>> classes) {
    Class<?> type = placement.found.type;
    return classes.contains(type) && !(type.isArray() && type.getComponentType().isPrimitive());
  }

  /** Takes an array to be dense if it is rectangular, which {@link #fillTables} may undo. */
  private void chooseForm(Placement placement) {
    Found found = placement.found;
    if (found.form != Form.ARRAY) {
      return;
    }
    boolean local = placement.step.space == Step.Space.LOCAL;
    boolean nested = DenseArray.depth(found.type) > 1;
    if (placement.tabled && canBeRow(placement)) {
      found.form = Form.ROW;
      return;
    }
    if (placement.usesElements
        && !placement.rearranged
        && DenseArray.leafType(found.type).isPrimitive()) {
      placement.dense = DenseArray.inspect((Object[]) placement.object);
    }
    if (placement.dense != null && !placement.isGlobal() && repeatsRow(placement.dense)) {
      placement.dense = null;
    }
    if (placement.dense != null || (local && found.type == AtomicInteger[].class)) {
      found.form = Form.DENSE;
    } else if (local && nested) {
      found.form = Form.RAGGED;
    }
  }

  private static boolean repeatsRow(DenseArray array) {
    RowOwners owners = new RowOwners();
    owners.add(array);
    return owners.isShared(array);
  }

  private void fillTables() {
    List<Placement> dense = new ArrayList<>();
    for (Placement placement : placements) {
      Form form = placement.found.form;
      if (!canBeRow(placement)) {
        continue;
      }
      if (form == Form.ROW || (form == Form.OBJECT && placement.tabled)) {
        placement.handle = tables.add(placement.object);
      } else if (form == Form.ARRAY && placement.usesElements) {
        placement.elements = tables.addElements((Object[]) placement.object);
      } else if (form == Form.DENSE) {
        dense.add(placement);
      }
    }
    tables.followLinks();
    if (!dense.isEmpty()) {
      tableSharedRows(dense);
    }
  }

  /** Each array that loses its dense form puts its rows in the tables, which may cost another. */
  private void tableSharedRows(List<Placement> dense) {
    RowOwners owners = new RowOwners();
    for (Placement placement : dense) {
      owners.add(placement.dense);
    }
    for (Placement placement : placements) {
      if (placement.isGlobal() && placement.found.form.isInstance()) {
        owners.reach(placement.object);
      }
    }
    for (boolean changed = true; changed; tables.followLinks()) {
      changed = false;
      owners.reachAll(tables);
      for (Placement placement : dense) {
        if (placement.dense != null && owners.isShared(placement.dense)) {
          placement.dense = null;
          placement.found.form = Form.ARRAY;
          placement.elements = tables.addElements((Object[]) placement.object);
          changed = true;
        }
      }
    }
  }

  private void finish(Placement placement) {
    Found found = placement.found;
    Object object = placement.object;
    if (found.form == Form.ARRAY && placement.isGlobal() && tables.holds(object)) {
      found.form = Form.ROW;
      placement.handle = tables.add(object);
    } else if (found.form == Form.ARRAY) {
      found.large = placement.step.constant && Found.isLarge(object);
    } else if (found.form == Form.DENSE && placement.step.constant) {
      found.large = Found.isLarge(placement.dense.elements(), DenseArray.leafType(found.type));
    } else if (found.form == Form.OBJECT && object instanceof StructStorage storage) {
      found.elementClass = storage.elementClass();
      reach.catalog.nameOf(found.elementClass);
    }
  }

  private List<Class<?>> neededClasses() {
    TreeMap<String, Class<?>> byName = new TreeMap<>();
    for (Table table : tables.all()) {
      byName.put(reach.catalog.nameOf(table.type()), table.type());
    }
    for (Object name : reach.tables) {
      byName.put((String) name, reach.catalog.require((String) name));
    }
    return new ArrayList<>(byName.values());
  }

  private boolean changesWith(List<Class<?>> needed) {
    for (Placement placement : placements) {
      if (placement.found.form.isInstance()
          && canBeRow(placement)
          && joinsTable(placement, needed)
          && !joinsTable(placement, classes)) {
        return true;
      }
    }
    return false;
  }

  private Found[] found() {
    Found[] found = new Found[placements.length];
    for (int i = 0; i < found.length; i++) {
      found[i] = placements[i].found;
    }
    return found;
  }
}
