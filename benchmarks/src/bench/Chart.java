package bench;

import java.util.List;
import java.util.Locale;

/** Draws each workload's speed against Aparapi and against the hand-written kernel, as SVG. */
final class Chart {
  private static final int LABEL_WIDTH = 110;
  private static final int PANEL_WIDTH = 340;
  private static final int TOP = 62;
  private static final int ROW_HEIGHT = 22;

  /** The axis is logarithmic, from 2 to the first of these powers to 2 to the second. */
  private static final int LEAST = -2;

  private static final int MOST = 5;
  private static final int DOUBLING_WIDTH = 38;

  private final List<Row> rows;
  private final StringBuilder svg = new StringBuilder();

  private Chart(List<Row> rows) {
    this.rows = rows;
  }

  static String draw(String device, List<Row> rows) {
    Chart chart = new Chart(rows);
    int width = LABEL_WIDTH + 2 * PANEL_WIDTH;
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12'>",
        width, TOP + ROW_HEIGHT * (rows.size() + 1) + 6);
    chart.add("<rect width='100%%' height='100%%' fill='white'/>");
    chart.add(
        "<text x='8' y='20' font-size='14' font-weight='bold'>Times as fast on %s</text>",
        device.replace("&", "&amp;").replace("<", "&lt;"));
    for (int i = 0; i < rows.size(); i++) {
      chart.add(
          "<text x='%d' y='%d' text-anchor='end'>%s</text>",
          LABEL_WIDTH - 12, TOP + i * ROW_HEIGHT + 15, rows.get(i).name());
    }
    Column hand =
        rows.stream().anyMatch(row -> row.time(Column.CUDA) != null) ? Column.CUDA : Column.OPENCL;
    chart.panel(LABEL_WIDTH, "execute() against Aparapi's", Column.APARAPI, Column.EXECUTE);
    chart.panel(
        LABEL_WIDTH + PANEL_WIDTH,
        "the kernel against hand-written " + hand.title,
        hand,
        Column.KERNEL);
    return chart.svg + "</svg>\n";
  }

  private void panel(int left, String title, Column theirs, Column ours) {
    int bottom = TOP + rows.size() * ROW_HEIGHT;
    add("<text x='%d' y='%d'>%s</text>", left, TOP - 12, title);
    for (int power = LEAST; power <= MOST; power++) {
      double x = place(left, power);
      add("<path d='M%.0f %dV%d' stroke='%s'/>", x, TOP, bottom, power == 0 ? "#333" : "#e4e4e4");
      add(
          "<text x='%.0f' y='%d' text-anchor='middle' fill='#666'>%s</text>",
          x, bottom + 16, power < 0 ? "1/" + (1 << -power) : 1 << power);
    }
    for (int i = 0; i < rows.size(); i++) {
      double ratio = rows.get(i).ratio(theirs, ours);
      if (!Double.isNaN(ratio)) {
        double even = place(left, 0);
        double end = place(left, Math.log(ratio) / Math.log(2));
        int y = TOP + i * ROW_HEIGHT;
        add(
            "<rect x='%.1f' y='%d' width='%.1f' height='14' fill='%s'/>",
            Math.min(even, end), y + 4, Math.abs(end - even), ratio < 1 ? "#d9822b" : "#2b6cb0");
        add(
            "<text x='%.1f' y='%d'>%s</text>",
            Math.max(even, end) + 5, y + 15, Report.multiple(ratio));
      }
    }
  }

  private static double place(int left, double power) {
    return left + (Math.max(LEAST, Math.min(MOST, power)) - LEAST) * DOUBLING_WIDTH;
  }

  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
