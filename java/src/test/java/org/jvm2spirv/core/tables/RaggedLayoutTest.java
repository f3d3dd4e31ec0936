package org.jvm2spirv.core.tables;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RaggedLayoutTest {
  @Test
  void sharedRowsAreOneNodeAndNullRowsNone() {
    int[] shared = new int[3];
    RaggedLayout layout = new RaggedLayout(new int[][] {shared, null, new int[2], shared});
    assertArrayEquals(new int[] {4, 2, 6, -1, 8, 6, 3, 0, 2, 3}, layout.ints());
    assertEquals(5, layout.elements());
  }
}
