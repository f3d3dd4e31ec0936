package org.jvm2spirv.core.binding;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jvm2spirv.core.reflect.ScalarType;
import org.jvm2spirv.core.tables.PackedArrays;

/**
 * The elements of many primitive arrays: the rows of a dense array or of a table. In explicit mode
 * an array that was once put is held on the device, and moves only when it is asked for.
 */
final class ElementColumn extends Column {
  private final PackedArrays arrays;
  private final ScalarType type;
  private final Set<Object> held = ExplicitTransfers.newIdentitySet();

  /** The arrays that were put since the last launch; its owner keeps it up to date. */
  private Set<Object> puts = Set.of();

  /** The arrays that the next gather or scatter moves; null for all. */
  private Predicate<Object> moved;

  private boolean deviceIsNewer;

  ElementColumn(PackedArrays arrays, ScalarType type) {
    super(type.bytes());
    this.arrays = arrays;
    this.type = type;
  }

  PackedArrays arrays() {
    return arrays;
  }

  /** Follows these puts from now on. */
  void follow(Set<Object> arraysPut) {
    puts = arraysPut;
  }

  /** Copies back those of the {@code wanted} arrays that are held. */
  void get(Predicate<Object> wanted) {
    if (deviceIsNewer) {
      moved = array -> held.contains(array) && wanted.test(array);
      scatterAll(List.of(this));
    }
  }

  /** Copies back all that is held and has not been put since, and holds nothing any more. */
  void release() {
    get(array -> !puts.contains(array));
    held.clear();
    puts = Set.of();
    deviceIsNewer = false;
  }

  @Override
  long count() {
    return arrays.elements();
  }

  @Override
  int blockSize() {
    return 1 << 15;
  }

  @Override
  boolean needsGather() {
    boolean wasPut = false;
    for (int i = 0; !puts.isEmpty() && i < arrays.count(); i++) {
      if (puts.contains(arrays.array(i))) {
        held.add(arrays.array(i));
        wasPut = true;
      }
    }
    boolean partial = isFilled() && !held.isEmpty();
    moved = partial ? array -> !held.contains(array) || puts.contains(array) : null;
    return !partial || wasPut || held.size() < arrays.count();
  }

  @Override
  void openToWrite() {
    if (moved != null) {
      // What is not gathered must survive.
      openToRead(count());
    }
    super.openToWrite();
  }

  @Override
  void gather(long from, long to, ByteBuffer out) {
    BulkCopy copy = new BulkCopy(type, out);
    arrays.forEachRun(
        from,
        to,
        (array, offset, position, length) -> {
          if (moved == null || moved.test(array)) {
            copy.put((int) (position - from), array, offset, length);
          }
        });
  }

  @Override
  boolean needsScatter() {
    deviceIsNewer = !held.isEmpty();
    moved = held.isEmpty() ? null : array -> !held.contains(array);
    return held.size() < arrays.count();
  }

  @Override
  void scatter(long from, long to, ByteBuffer in) {
    BulkCopy copy = new BulkCopy(type, in);
    arrays.forEachRun(
        from,
        to,
        (array, offset, position, length) -> {
          if (moved == null || moved.test(array)) {
            copy.get((int) (position - from), array, offset, length);
          }
        });
  }
}
