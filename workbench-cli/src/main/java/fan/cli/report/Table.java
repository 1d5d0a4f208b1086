package fan.cli.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. */
public final class Table {
  private final String alignments;
  private final List<List<String>> rows = new ArrayList<>();

  /** Takes an {@code l} or an {@code r} for each column: left or right. */
  public Table(String alignments) {
    this.alignments = alignments;
  }

  public Table row(String... cells) {
    rows.add(List.of(cells));
    return this;
  }

  /** A line of its own under the last row, which does not count towards the widths. */
  public void detail(String text) {
    rows.add(List.of("    " + text));
  }

  public void print(PrintWriter out) {
    int[] widths = new int[alignments.length()];
    for (List<String> row : rows) {
      for (int column = 0; row.size() > 1 && column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (String cell : row) {
        String padding = " ".repeat(Math.max(0, widths[cells.size()] - cell.length()));
        cells.add(alignments.charAt(cells.size()) == 'r' ? padding + cell : cell + padding);
      }
      out.println(String.join("  ", cells).stripTrailing());
    }
  }
}
