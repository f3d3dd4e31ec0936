package org.jvm2spirv.core.binding;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jvm2spirv.core.jni.Resident;
import org.jvm2spirv.core.jni.ResidentArray;
import org.jvm2spirv.core.tables.DenseArray;

/** The arrays that stay on a device in explicit mode, until they are put or got. */
public final class ExplicitTransfers {
  // An array that launches no longer use is let go after this many, later if it has results.
  private static final int IDLE_LAUNCHES = 2;
  private static final int IDLE_LAUNCHES_WITH_RESULTS = 8;

  private static final class Flat {
    final ResidentArray resident;
    long lastLaunch = -1;
    boolean hasResults;

    Flat(Object array) {
      resident = new ResidentArray(array);
    }

    void retire() {
      if (hasResults) {
        resident.get();
      }
      resident.close();
    }
  }

  private final Map<Object, Flat> flat = new IdentityHashMap<>();

  /** The primitive arrays that were put since the last launch. */
  private final Set<Object> puts = newIdentitySet();

  /** That of the last launch, if it had one. */
  private Marshaller marshaller;

  private long launches;
  private int usedInLaunch;

  static Set<Object> newIdentitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /** Marks an array of any depth for upload at the next launch. */
  public void put(Object array) {
    for (Object row : rowsOf(array)) {
      puts.add(row);
      Flat known = flat.get(row);
      if (known != null) {
        known.resident.put();
        known.hasResults = false;
      }
    }
  }

  /** Copies an array of any depth back, if a launch has written it. */
  public void get(Object array) {
    Set<Object> rows = rowsOf(array);
    for (Object row : rows) {
      Flat known = flat.get(row);
      if (known != null) {
        known.resident.get();
        known.hasResults = false;
      }
    }
    if (!flat.containsKey(array)) {
      for (ElementColumn column : elementColumns()) {
        column.get(rows::contains);
      }
    }
  }

  /** Copies back all results that have not been got, and forgets the device's copies. */
  public void flush() {
    for (Flat known : flat.values()) {
      known.retire();
    }
    flat.clear();
    follow(null);
    puts.clear();
  }

  /** Frees the device's copies, and loses the results in them. */
  public void discard() {
    for (Flat known : flat.values()) {
      known.resident.close();
    }
    flat.clear();
    marshaller = null;
    puts.clear();
  }

  /** Begins a launch, whose columns {@code next} has selected; null if it has none. */
  void follow(Marshaller next) {
    if (next == marshaller) {
      return;
    }
    for (ElementColumn column : elementColumns()) {
      column.release();
    }
    marshaller = next;
    for (ElementColumn column : elementColumns()) {
      column.follow(puts);
      // An array that has become a row must not keep a second copy on the device.
      for (int i = 0; !flat.isEmpty() && i < column.arrays().count(); i++) {
        Flat known = flat.remove(column.arrays().array(i));
        if (known != null) {
          known.retire();
        }
      }
    }
  }

  /** The device's copy of an array that is an argument of this launch. */
  Resident resident(Object array, boolean writes) {
    Flat known = flat.get(array);
    if (known == null) {
      known = new Flat(array);
      flat.put(array, known);
    }
    usedInLaunch += known.lastLaunch == launches ? 0 : 1;
    known.lastLaunch = launches;
    known.hasResults |= writes;
    return known.resident;
  }

  /** Ends a launch that has gathered its columns. */
  void finish() {
    if (!puts.isEmpty()) {
      puts.clear();
    }
    // The usual launch uses all of them, and so needs no search for idle ones.
    if (usedInLaunch < flat.size()) {
      retireIdle();
    }
    usedInLaunch = 0;
    launches++;
  }

  private void retireIdle() {
    for (Iterator<Flat> all = flat.values().iterator(); all.hasNext(); ) {
      Flat known = all.next();
      long idle = launches - known.lastLaunch;
      if (idle >= (known.hasResults ? IDLE_LAUNCHES_WITH_RESULTS : IDLE_LAUNCHES)) {
        all.remove();
        known.retire();
      }
    }
  }

  private List<ElementColumn> elementColumns() {
    return marshaller == null ? List.of() : marshaller.elementColumns();
  }

  /** The innermost arrays of a primitive array of any depth. Objects are always copied. */
  private static Set<Object> rowsOf(Object array) {
    Set<Object> rows = newIdentitySet();
    if (array != null && DenseArray.leafType(array.getClass()).isPrimitive()) {
      addRows(array, rows);
    }
    return rows;
  }

  private static void addRows(Object array, Set<Object> rows) {
    if (array instanceof Object[] inner) {
      for (Object row : inner) {
        addRows(row, rows);
      }
    } else if (array != null) {
      rows.add(array);
    }
  }
}
