package bench;

import java.util.List;
import java.util.Locale;

/**
 * Repeated timings of one thing.
 *
 * @param millis their median
 * @param spread the distance between their quartiles, as a share of the median
 */
public record Sample(double millis, double spread) {
  static Sample ofNanos(List<Long> nanos) {
    long[] sorted = nanos.stream().mapToLong(Long::longValue).sorted().toArray();
    double median = quantile(sorted, 0.5);
    return new Sample(median / 1e6, (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / median);
  }

  /** Three significant digits, and half of the spread. */
  @Override
  public String toString() {
    int decimals = (int) Math.max(0, Math.min(6, 2 - Math.floor(Math.log10(millis))));
    return String.format(Locale.ROOT, "%." + decimals + "f ±%.0f%%", millis, 50 * spread);
  }

  private static double quantile(long[] sorted, double share) {
    double place = share * (sorted.length - 1);
    long below = sorted[(int) Math.floor(place)];
    return below + (place - Math.floor(place)) * (sorted[(int) Math.ceil(place)] - below);
  }
}
