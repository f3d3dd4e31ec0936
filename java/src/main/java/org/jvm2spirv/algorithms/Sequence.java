package org.jvm2spirv.algorithms;

import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** Words that are computed on demand from their index. A filter leaves gaps among the indices. */
public abstract class Sequence {
  private final long length;

  Sequence(long length) {
    this.length = length;
  }

  /** The numbers from 0 to {@code length - 1}. */
  public static Sequence indices(long length) {
    return new Sequence(length) {
      @Override
      public long at(long index) {
        return index;
      }
    };
  }

  /** The number of indices, gaps included. */
  public final long length() {
    return length;
  }

  /** The word at an index that the sequence {@link #has}. */
  public abstract long at(long index);

  /** Whether the index is not a gap. */
  public boolean has(long index) {
    return true;
  }

  /** Whether there may be gaps. */
  public boolean isFiltered() {
    return false;
  }

  /** The function's result for each word. */
  public final Sequence map(LongUnaryOperator function) {
    return new Stage(this) {
      @Override
      public long at(long index) {
        return function.applyAsLong(source.at(index));
      }
    };
  }

  /** The words that pass the test. */
  public final Sequence filter(LongPredicate test) {
    return new Stage(this) {
      @Override
      public boolean has(long index) {
        return source.has(index) && test.test(source.at(index));
      }

      @Override
      public boolean isFiltered() {
        return true;
      }
    };
  }

  /** The index of each word. */
  public final Sequence positions() {
    return new Stage(this) {
      @Override
      public long at(long index) {
        return index;
      }
    };
  }

  /** The resident words that this comes from; null if it comes from a range. */
  Words origin() {
    return null;
  }

  /** 1 for each word. */
  final Sequence ones() {
    return map(word -> 1);
  }

  /** The word at an index, or {@code absent} in a gap. */
  final long atOr(long index, long absent) {
    return has(index) ? at(index) : absent;
  }

  /** The same as its source, but for what a subclass overrides. */
  private abstract static class Stage extends Sequence {
    final Sequence source;

    Stage(Sequence source) {
      super(source.length);
      this.source = source;
    }

    @Override
    public long at(long index) {
      return source.at(index);
    }

    @Override
    public boolean has(long index) {
      return source.has(index);
    }

    @Override
    public boolean isFiltered() {
      return source.isFiltered();
    }

    @Override
    Words origin() {
      return source.origin();
    }
  }
}
