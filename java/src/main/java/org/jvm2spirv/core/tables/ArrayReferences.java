package org.jvm2spirv.core.tables;

import java.nio.IntBuffer;

/** The elements of some arrays of references, end to end. */
public final class ArrayReferences extends References {
  private PackedArrays arrays;

  ArrayReferences() {}

  /** The elements of one array, not numbered. */
  public ArrayReferences(Object[] array) {
    cover(new PackedArrays(new Object[] {array}, 1));
  }

  /** Says which arrays these are: those that were numbered, in that order, if any was. */
  void cover(PackedArrays packed) {
    checkCount(packed.elements());
    arrays = packed;
  }

  @Override
  public int count() {
    return (int) arrays.elements();
  }

  @Override
  boolean match(int from, int to, Tables tables) {
    boolean[] changed = {false};
    arrays.forEachRun(
        from,
        to,
        (array, offset, position, length) ->
            changed[0] |=
                !tables.areNamedBy((Object[]) array, offset, this, (int) position, length));
    return !changed[0];
  }

  @Override
  public void scatter(int from, int to, IntBuffer found, Tables tables) {
    unpack();
    arrays.forEachRun(
        from,
        to,
        (array, offset, position, length) -> {
          for (int i = 0; i < length; i++) {
            int handle = found.get((int) position - from + i);
            if (update((int) position + i, handle)) {
              ((Object[]) array)[offset + i] = tables.object(handle);
            }
          }
        });
  }
}
