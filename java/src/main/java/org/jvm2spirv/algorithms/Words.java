package org.jvm2spirv.algorithms;

import java.util.Objects;
import org.jvm2spirv.core.Memory;

/** Words in resident memory. Only {@link #scatter} checks its index. */
public final class Words extends Sequence implements Sink {
  private final Width width;
  private final Memory memory;
  private final long offset;

  /** The {@code length} words that start {@code offset} bytes into the memory. */
  public Words(Width width, Memory memory, long offset, long length) {
    super(length);
    this.width = width;
    this.memory = memory;
    this.offset = offset;
  }

  @Override
  public long at(long index) {
    return width.load(memory, offset + index * width.bytes());
  }

  @Override
  public void put(long index, long word) {
    width.store(memory, offset + index * width.bytes(), word);
  }

  /** For an index that comes from the user's lambda, which might not give the same result twice. */
  void scatter(long index, long word) {
    put(Objects.checkIndex(index, length()), word);
  }

  Width width() {
    return width;
  }

  /** Whether storing the sequence here could overwrite a word that it has yet to read. */
  public boolean clashesWith(Sequence source) {
    Words origin = source.origin();
    if (origin == null || origin.memory != memory) {
      return false;
    }
    boolean overlaps = offset < origin.end() && origin.offset < end();
    return overlaps && (source.isFiltered() || origin.offset != offset);
  }

  @Override
  Words origin() {
    return this;
  }

  private long end() {
    return offset + length() * width.bytes();
  }
}
