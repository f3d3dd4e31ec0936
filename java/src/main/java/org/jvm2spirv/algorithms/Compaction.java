package org.jvm2spirv.algorithms;

/** Stores the words of a sequence in order, without its gaps. */
public final class Compaction {
  private final Machine machine;
  private final Sequence source;

  /** Counts the words up to each index; null where there is no gap. */
  private final Scan ranks;

  /** Counts the words. */
  public Compaction(Machine machine, Sequence source) {
    this.machine = machine;
    this.source = source;
    ranks = source.isFiltered() ? new Scan(machine, source.ones(), Arithmetic.LONG.sum()) : null;
  }

  /** The number of words. */
  public long count() {
    return ranks == null ? source.length() : ranks.total();
  }

  /** Stores them in a target of at least that length. */
  public void writeTo(Words target) {
    if (ranks == null) {
      Traversal.run(machine, source, target);
      return;
    }
    ranks.writeTo(
        (index, rank) -> {
          if (source.has(index)) {
            target.scatter(rank - 1, source.at(index));
          }
        });
  }
}
