package org.jvm2spirv.algorithms;

/** Words in a group's local memory, or in a work-item's own. */
interface LocalWords {
  long get(int slot);

  void set(int slot, long word);

  record Ints(int[] cells) implements LocalWords {
    @Override
    public long get(int slot) {
      return cells[slot];
    }

    @Override
    public void set(int slot, long word) {
      cells[slot] = (int) word;
    }
  }

  record Longs(long[] cells) implements LocalWords {
    @Override
    public long get(int slot) {
      return cells[slot];
    }

    @Override
    public void set(int slot, long word) {
      cells[slot] = word;
    }
  }
}
