package org.jvm2spirv;

import static org.jvm2spirv.algorithms.Arithmetic.asDouble;
import static org.jvm2spirv.algorithms.Arithmetic.asFloat;
import static org.jvm2spirv.algorithms.Arithmetic.word;

import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jvm2spirv.core.device.Intrinsics;

/**
 * Up to 64 items of one group that exchange values directly: a warp, on NVIDIA. Where a device has
 * no such thing, every 32 consecutive items form one and go through local memory.
 *
 * <p>As with a barrier, every item of the <em>group</em> must make the same call.
 */
public final class SubGroup {
  private static final int EMULATED_SIZE = 32;

  private final WorkItem item;

  SubGroup(WorkItem item) {
    this.item = item;
  }

  /** The number of items in it. The last sub-group of a group may be smaller than the others. */
  public int size() {
    return isNative()
        ? Long.bitCount(Intrinsics.subGroupBallot(true))
        : Math.min(EMULATED_SIZE, item.itemsInGroup() - firstInGroup());
  }

  /** This item's place in it, from 0. */
  public int lane() {
    return isNative() ? Intrinsics.subGroupLane() : item.indexInGroup() & (EMULATED_SIZE - 1);
  }

  /** The lanes that pass true, as bits. */
  public long ballot(boolean vote) {
    if (isNative()) {
      return Intrinsics.subGroupBallot(vote);
    }
    long[] cells = publish(vote ? 1L << lane() : 0);
    long votes = 0;
    for (int lane = 0; lane < size(); lane++) {
      votes |= cells[firstInGroup() + lane];
    }
    item.barrier();
    return votes;
  }

  /** The value that the given lane passes, or this item's own if there is no such lane. */
  public int shuffle(int value, int lane) {
    return (int) shuffleWord(value, lane, false);
  }

  /** The value that the given lane passes, or this item's own if there is no such lane. */
  public long shuffle(long value, int lane) {
    return shuffleWord(value, lane, true);
  }

  /** The value that the given lane passes, or this item's own if there is no such lane. */
  public float shuffle(float value, int lane) {
    return asFloat(shuffleWord(word(value), lane, false));
  }

  /** The value that the given lane passes, or this item's own if there is no such lane. */
  public double shuffle(double value, int lane) {
    return asDouble(shuffleWord(word(value), lane, true));
  }

  /** Gives every lane the fold of all lanes' values, in order, by an associative operator. */
  public int reduceInts(int value, IntBinaryOperator operator) {
    return (int) reduce(value, (a, b) -> operator.applyAsInt((int) a, (int) b), false);
  }

  /** Gives every lane the fold of all lanes' values, in order, by an associative operator. */
  public long reduceLongs(long value, LongBinaryOperator operator) {
    return reduce(value, operator, true);
  }

  /** Gives every lane the fold of all lanes' values, in order, by an associative operator. */
  public float reduceFloats(float value, FloatValues.BinaryOperator operator) {
    return asFloat(
        reduce(word(value), (a, b) -> word(operator.applyAsFloat(asFloat(a), asFloat(b))), false));
  }

  /** Gives every lane the fold of all lanes' values, in order, by an associative operator. */
  public double reduceDoubles(double value, DoubleBinaryOperator operator) {
    return asDouble(
        reduce(
            word(value), (a, b) -> word(operator.applyAsDouble(asDouble(a), asDouble(b))), true));
  }

  private static boolean isNative() {
    return Intrinsics.onDevice() && Intrinsics.hasSubGroups();
  }

  private long reduce(long word, LongBinaryOperator operator, boolean wide) {
    int size = size();
    // An emulated shuffle has barriers, so a small last sub-group takes as many steps as the rest.
    int span = isNative() ? Intrinsics.subGroupSize() : EMULATED_SIZE;
    long total = word;
    for (int distance = 1; distance < span; distance *= 2) {
      long right = fetch(total, Math.min(lane() + distance, size - 1), wide);
      if (lane() + distance < size) {
        total = operator.applyAsLong(total, right);
      }
    }
    return fetch(total, 0, wide);
  }

  private long shuffleWord(long word, int lane, boolean wide) {
    int size = size();
    return fetch(word, lane >= 0 && lane < size ? lane : lane(), wide);
  }

  /** A shuffle from a lane that exists. */
  private long fetch(long word, int lane, boolean wide) {
    if (!isNative()) {
      long fetched = publish(word)[firstInGroup() + lane];
      item.barrier();
      return fetched;
    }
    int low = Intrinsics.subGroupShuffle((int) word, lane);
    if (!wide) {
      return low;
    }
    long high = Intrinsics.subGroupShuffle((int) (word >> Integer.SIZE), lane);
    return high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  /** Every item's word. The caller passes a barrier when it has read them. */
  private long[] publish(long word) {
    long[] cells = item.exchange();
    cells[item.indexInGroup()] = word;
    item.barrier();
    return cells;
  }

  private int firstInGroup() {
    return item.indexInGroup() & -EMULATED_SIZE;
  }
}
