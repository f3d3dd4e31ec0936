package bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects the times of a run, and writes them as Markdown. */
public final class Report {
  private record Ratio(String title, Column numerator, Column denominator) {}

  private final List<Row> rows = new ArrayList<>();
  private final StringBuilder sections = new StringBuilder();

  /** Adds a table of times, each also as a multiple of the first. A title is shown once. */
  public void add(String title, Map<String, Sample> times) {
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("What", "ms", "Against the first"));
    double first = times.values().iterator().next().millis();
    times.forEach(
        (name, time) -> table.add(List.of(name, time.toString(), multiple(time.millis() / first))));
    String heading = "\n### " + title + "\n";
    sections
        .append(sections.indexOf(heading) < 0 ? heading : "")
        .append('\n')
        .append(markdown(table));
  }

  /** Adds a paragraph after the last table. */
  public void note(String text) {
    sections.append('\n').append(text).append('\n');
  }

  void add(Row row) {
    rows.add(row);
  }

  List<Row> rows() {
    return rows;
  }

  @Override
  public String toString() {
    List<Row> arrays = rows.stream().filter(row -> row.time(Column.KERNEL) != null).toList();
    return table(
            "Steady execute() with transfers, in ms",
            rows,
            arrays,
            List.of(Column.EXECUTE, Column.EXECUTE_EXACT, Column.APARAPI, Column.STREAMS),
            List.of(
                new Ratio("Aparapi ÷ ours", Column.APARAPI, Column.EXECUTE),
                new Ratio("streams ÷ ours", Column.STREAMS, Column.EXECUTE)))
        + table(
            "The kernel alone, in ms",
            arrays,
            arrays,
            List.of(
                Column.KERNEL,
                Column.KERNEL_EXACT,
                Column.KERNEL_UNCHECKED,
                Column.OPENCL,
                Column.CUDA),
            List.of(
                new Ratio("ours ÷ OpenCL C", Column.KERNEL, Column.OPENCL),
                new Ratio("ours ÷ CUDA", Column.KERNEL, Column.CUDA),
                new Ratio("checks on ÷ off", Column.KERNEL, Column.KERNEL_UNCHECKED)))
        + sections;
  }

  static String multiple(double ratio) {
    return Double.isNaN(ratio)
        ? ""
        : String.format(Locale.ROOT, ratio < 10 ? "%.2f×" : "%.1f×", ratio);
  }

  /** Leaves out the columns that nothing has. The mean is over {@code averaged}. */
  private static String table(
      String title,
      List<Row> shown,
      List<Row> averaged,
      List<Column> allColumns,
      List<Ratio> allRatios) {
    if (shown.isEmpty()) {
      return "";
    }
    List<Column> columns =
        allColumns.stream()
            .filter(column -> shown.stream().anyMatch(row -> row.time(column) != null))
            .toList();
    List<Ratio> ratios =
        allRatios.stream()
            .filter(
                ratio -> columns.contains(ratio.numerator) && columns.contains(ratio.denominator))
            .toList();
    List<String> header = new ArrayList<>(List.of("Workload", "Size"));
    columns.forEach(column -> header.add(column.title));
    ratios.forEach(ratio -> header.add(ratio.title));
    List<List<String>> table = new ArrayList<>(List.of(header));
    for (Row row : shown) {
      List<String> cells = new ArrayList<>(List.of(row.name(), row.size()));
      columns.forEach(
          column -> cells.add(row.time(column) == null ? "" : row.time(column).toString()));
      ratios.forEach(ratio -> cells.add(multiple(row.ratio(ratio.numerator, ratio.denominator))));
      table.add(cells);
    }
    if (averaged.size() > 1) {
      List<String> means = new ArrayList<>(Collections.nCopies(columns.size() + 2, ""));
      means.set(0, "geometric mean");
      means.set(1, averaged.size() < shown.size() ? "without objects" : "");
      ratios.forEach(
          ratio ->
              means.add(multiple(Row.geometricMean(averaged, ratio.numerator, ratio.denominator))));
      table.add(means);
    }
    return "\n### " + title + "\n\n" + markdown(table);
  }

  /** The columns are padded, so that the text reads well in a terminal too. */
  private static String markdown(List<List<String>> table) {
    int[] widths = new int[table.get(0).size()];
    for (List<String> cells : table) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], cells.get(i).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> cells : table) {
      StringBuilder rule = new StringBuilder("|");
      for (int i = 0; i < widths.length; i++) {
        text.append(String.format("| %" + (i == 0 ? "-" : "") + widths[i] + "s ", cells.get(i)));
        rule.append("-".repeat(widths[i] + 1)).append(i == 0 ? "-|" : ":|");
      }
      text.append("|\n").append(cells == table.get(0) ? rule + "\n" : "");
    }
    return text.toString();
  }
}
