package fan.core.measure;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import fan.core.run.Times;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Measurements as a table for a spreadsheet: a row for each version in each series. */
public final class SeriesCsv {
  private static final String HEADINGS =
      "threads,step,predicted_s,measured_s,low_quartile_s,high_quartile_s,runs,first_run_s,speedup,efficiency";

  private SeriesCsv() {}

  public static String of(List<Series> sweep) {
    StringWriter text = new StringWriter();
    CsvWriter table =
        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).autoFlush(true).build(text);
    List<String> headings = new ArrayList<>(sweep.getFirst().sizes().keySet());
    headings.addAll(List.of(HEADINGS.split(",", -1)));
    table.writeRecord(headings);
    for (Series series : sweep) {
      for (Series.Row row : series.rows()) {
        Times times = row.measured().times();
        Stream<Object> cells =
            Stream.of(
                series.threads(),
                row.label(),
                row.measured().predictedSeconds(),
                times.median(),
                times.low(),
                times.high(),
                times.runs(),
                row.measured().firstRunSeconds(),
                row.speedUp(),
                row.efficiency());
        table.writeRecord(
            Stream.concat(series.sizes().values().stream(), cells).map(String::valueOf).toList());
      }
    }
    return text.toString();
  }
}
