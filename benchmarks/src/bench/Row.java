package bench;

import java.util.List;
import java.util.Map;

/** The times of one workload, by the names of {@link Column}. */
record Row(String name, String size, Map<String, Sample> times) {
  /** Null if it was not measured. */
  Sample time(Column column) {
    return times.get(column.name());
  }

  /** NaN if either was not measured. */
  double ratio(Column numerator, Column denominator) {
    return time(numerator) == null || time(denominator) == null
        ? Double.NaN
        : time(numerator).millis() / time(denominator).millis();
  }

  /** Over the rows that have both; NaN if none has. */
  static double geometricMean(List<Row> rows, Column numerator, Column denominator) {
    return Math.exp(
        rows.stream()
            .mapToDouble(row -> Math.log(row.ratio(numerator, denominator)))
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN));
  }
}
