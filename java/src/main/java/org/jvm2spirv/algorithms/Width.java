package org.jvm2spirv.algorithms;

import org.jvm2spirv.WorkItem;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.device.Portable;

/**
 * How much of a word is stored. Each constant is a class of its own, so the compiler folds what it
 * returns.
 */
public enum Width {
  /** An int or a float. */
  NARROW {
    @Override
    int bytes() {
      return Integer.BYTES;
    }

    @Override
    long extend(long word) {
      return (int) word;
    }

    @Override
    long load(Memory memory, long offset) {
      return Portable.loadInt(memory, offset);
    }

    @Override
    void store(Memory memory, long offset, long word) {
      Portable.storeInt(memory, offset, (int) word);
    }

    @Override
    LocalWords local(WorkItem item, int length) {
      return new LocalWords.Ints(item.localInts(length));
    }

    @Override
    LocalWords own(int length) {
      return new LocalWords.Ints(new int[length]);
    }
  },

  /** A long or a double. */
  WIDE {
    @Override
    int bytes() {
      return Long.BYTES;
    }

    @Override
    long extend(long word) {
      return word;
    }

    @Override
    long load(Memory memory, long offset) {
      return Portable.loadLong(memory, offset);
    }

    @Override
    void store(Memory memory, long offset, long word) {
      Portable.storeLong(memory, offset, word);
    }

    @Override
    LocalWords local(WorkItem item, int length) {
      return new LocalWords.Longs(item.localLongs(length));
    }

    @Override
    LocalWords own(int length) {
      return new LocalWords.Longs(new long[length]);
    }
  };

  abstract int bytes();

  /** The same word, in a form that tells the optimiser how many of its bits count. */
  abstract long extend(long word);

  abstract long load(Memory memory, long offset);

  abstract void store(Memory memory, long offset, long word);

  abstract LocalWords local(WorkItem item, int length);

  /** Words of one work-item. */
  abstract LocalWords own(int length);
}
