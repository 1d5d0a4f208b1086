package fan.core.measure;

import fan.core.Measured;
import fan.cost.formula.Numbers;
import fan.language.print.Printer;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.util.List;

/** Measurements as one HTML page, with their charts and derivation, which needs no other file. */
public final class SeriesPage {
  private static final String STYLE =
      """
      rect.predicted { fill: none; stroke: var(--accent); }
      rect.measured { fill: var(--accent); }
      polyline.predicted { stroke-dasharray: 5 4; stroke-width: 1; }
      .spread { stroke: CanvasText; }
      """;

  private final Markup page;

  private SeriesPage(String name) {
    this.page = Markup.page(name + ": predicted and measured", STYLE);
  }

  /** The derivation is that of the last series, as a search may take other steps at other sizes. */
  public static String of(Program original, List<Step> derivation, List<Series> sweep) {
    SeriesPage report = new SeriesPage(original.name());
    report.addOpening();
    report.addGrowth(sweep);
    sweep.forEach(report::addSeries);
    report.addDerivation(original, derivation);
    return report.page.add("</html>").toString();
  }

  private void addOpening() {
    page.add(
        "<p>Hollow bars and dashed lines are predictions. Solid ones are medians of warm runs, on %s %s with %d processors and Java %s.</p>",
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("java.version"));
  }

  /** A line against a size means something only where no other size changes along it. */
  private void addGrowth(List<Series> sweep) {
    List<String> swept =
        sweep.getFirst().sizes().keySet().stream()
            .filter(
                name -> sweep.stream().map(each -> each.sizes().get(name)).distinct().count() > 1)
            .toList();
    if (swept.size() == 1) {
      page.add(
          "<h2>The last program against %s</h2>%s",
          swept.getFirst(), Charts.growth(sweep, swept.getFirst()));
    }
  }

  private void addSeries(Series series) {
    page.add("<h2>%s</h2>%s", series.title(), Charts.bars(series));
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

  private void addDerivation(Program original, List<Step> derivation) {
    page.add("<h2>The derivation</h2><h3>As written</h3><pre>%s</pre>", Printer.print(original));
    for (Step step : derivation) {
      page.add(
          "<h3>%s</h3><p>%s</p><pre>%s</pre>",
          step.line(), step.rule().purpose(), Printer.print(step.program()));
    }
  }
}
