package fan.core.measure;

import fan.core.Measured;
import fan.core.chart.Figure;
import fan.core.chart.FigureSvg;
import fan.core.chart.Markup;
import fan.cost.formula.Numbers;
import fan.language.print.Printer;
import java.util.List;

/** Measurements as one HTML page, with their charts and derivation, which needs no other file. */
public final class SeriesPage {
  private final Markup page;

  private SeriesPage(String name) {
    this.page = Markup.page(name + ": predicted and measured", "");
  }

  /** The derivation is that of the last series, as a search may take other steps at other sizes. */
  public static String of(List<Series.Version> derivation, List<Series> sweep) {
    SeriesPage report = new SeriesPage(derivation.getFirst().program().name());
    SeriesCharts charts = new SeriesCharts(sweep, FigureSvg.WIDTH);
    report.addOpening();
    charts.overview().forEach(figure -> report.page.add("%s", FigureSvg.of(figure)));
    sweep.forEach(series -> report.addSeries(series, charts.bars(series)));
    report.addDerivation(derivation);
    return report.page.add("</html>").toString();
  }

  private void addOpening() {
    page.add(
        "<p>Measured on %s %s with %d processors and Java %s.</p>",
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("java.version"));
  }

  private void addSeries(Series series, Figure bars) {
    page.add("%s", FigureSvg.of(bars));
    page.add(
        "<table><tr><th>step<th>predicted<th>measured<th>spread<th>first run<th>speed-up<th>efficiency");
    for (Series.Row row : series.rows()) {
      page.add(
          "<tr><td>%s<td>%s<td>%s<td>%.0f%%<td>%s<td>%.2f<td>%.0f%%",
          row.label(),
          Numbers.formatSeconds(row.measured().predictedSeconds()),
          Numbers.formatSeconds(row.seconds()),
          100 * row.measured().times().spread(),
          Numbers.formatSeconds(row.measured().firstRunSeconds()),
          row.speedUp(),
          100 * row.efficiency());
      for (Measured.Equation part : row.parts()) {
        page.add(
            "<tr><td>&emsp;%s<td>%s<td>%s<td colspan='4'>",
            part.name(),
            Numbers.formatSeconds(part.predictedSeconds()),
            Numbers.formatSeconds(part.seconds()));
      }
    }
    page.add("</table>");
  }

  private void addDerivation(List<Series.Version> derivation) {
    page.add("<h2>The derivation</h2>");
    for (Series.Version version : derivation) {
      page.add("<h3>%s</h3>", version.label());
      if (version.step() != null) {
        page.add("<p>%s</p>", version.step().rule().purpose());
      }
      page.add("<pre>%s</pre>", Printer.print(version.program()));
    }
  }
}
