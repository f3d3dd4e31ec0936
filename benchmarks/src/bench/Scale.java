package bench;

/** How large the problems are. */
public enum Scale {
  QUICK,
  CPU,
  GPU;

  /** The value for this scale. */
  public int pick(int quick, int cpu, int gpu) {
    return this == QUICK ? quick : this == CPU ? cpu : gpu;
  }
}
