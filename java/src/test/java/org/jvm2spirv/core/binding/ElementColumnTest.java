package org.jvm2spirv.core.binding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.reflect.ScalarType;
import org.jvm2spirv.core.tables.PackedArrays;

class ElementColumnTest {
  /** Stands in for a launch of a kernel that adds 1 to each element. */
  private static void increment(ElementColumn column) {
    Memory memory = column.reserve(column.count());
    if (column.needsGather()) {
      Column.gatherAll(List.of(column));
    }
    for (long at = 0; at < column.count() * Integer.BYTES; at += Integer.BYTES) {
      memory.putInt(at, memory.getInt(at) + 1);
    }
    if (column.needsScatter()) {
      Column.scatterAll(List.of(column));
    }
  }

  private static ElementColumn columnOf(int[][] rows) {
    return new ElementColumn(new PackedArrays(rows, rows.length), ScalarType.INT);
  }

  @Test
  void rowsOfAnyLengthCrossBlocks() {
    Random random = new Random(1);
    int[][] rows = new int[60][];
    int[][] expected = new int[rows.length][];
    for (int i = 0; i < rows.length; i++) {
      int[] lengths = {0, 1, 32_768, random.nextInt(70_000), 0};
      rows[i] = random.ints(lengths[random.nextInt(lengths.length)]).toArray();
      expected[i] = Arrays.stream(rows[i]).map(x -> x + 1).toArray();
    }
    increment(columnOf(rows));
    assertArrayEquals(expected, rows);
  }

  @Test
  void onlyRowsThatWerePutAreHeld() {
    int[][] rows = {{10}, {20}, {30}};
    ElementColumn column = columnOf(rows);
    Set<Object> puts = ExplicitTransfers.newIdentitySet();
    column.follow(puts);
    puts.addAll(List.of(rows[0], rows[1]));
    increment(column);
    puts.clear();
    assertArrayEquals(new int[][] {{10}, {20}, {31}}, rows);

    rows[0][0] = -1;
    rows[1][0] = 200;
    puts.add(rows[1]);
    increment(column);
    puts.clear();
    column.get(row -> row == rows[0]);
    assertArrayEquals(new int[][] {{12}, {200}, {32}}, rows);
    column.release();
    assertEquals(201, rows[1][0]);
  }

  @Test
  void nothingMovesOnceEveryRowIsHeld() {
    int[][] rows = {{1}, {}};
    ElementColumn column = columnOf(rows);
    Set<Object> puts = ExplicitTransfers.newIdentitySet();
    column.follow(puts);
    puts.addAll(List.of(rows));
    increment(column);
    puts.clear();
    assertFalse(column.needsGather());
    assertFalse(column.needsScatter());
  }
}
