package org.jvm2spirv.core.tables;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the rectangular arrays that have a row which is also reached in another way. Such a row
 * must exist once on the device, so its array cannot be dense.
 */
public final class RowOwners {
  private final RowIndex rows = new RowIndex();
  private final List<DenseArray> owners = new ArrayList<>();

  /** The first row after each owner's. */
  private final List<Integer> ends = new ArrayList<>();

  private final Set<DenseArray> shared = new HashSet<>();

  /** Adds an array, whose rows may repeat or belong to those added before. */
  public void add(DenseArray array) {
    owners.add(array);
    ends.add(Integer.MAX_VALUE);
    for (int depth = 1; depth < array.depth(); depth++) {
      Object[] level = array.level(depth);
      for (int i = 0; i < level.length; i++) {
        int known = rows.size();
        int row = rows.add(level[i], level.length - i);
        if (row < known) {
          shared.add(array);
          shared.add(ownerOf(row));
        }
      }
    }
    ends.set(ends.size() - 1, rows.size());
  }

  /** Notes that the kernel reaches {@code object} other than as a row of these arrays. */
  public void reach(Object object) {
    int row = object.getClass().isArray() ? rows.find(object) : -1;
    if (row >= 0) {
      shared.add(ownerOf(row));
    }
  }

  /** Notes that the kernel reaches every array in the tables. */
  public void reachAll(Tables tables) {
    for (Table table : tables.all()) {
      if (table.type().isArray() && shared.size() < owners.size()) {
        for (int row = 0; row < table.size(); row++) {
          reach(table.rows()[row]);
        }
      }
    }
  }

  /** Whether a row of {@code array} is known to be reached in another way. */
  public boolean isShared(DenseArray array) {
    return shared.contains(array);
  }

  private DenseArray ownerOf(int row) {
    int owner = 0;
    while (row >= ends.get(owner)) {
      owner++;
    }
    return owners.get(owner);
  }
}
