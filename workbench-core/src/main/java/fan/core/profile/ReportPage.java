package fan.core.profile;

import fan.core.chart.FigureSvg;
import fan.core.chart.Markup;
import fan.cost.formula.Numbers;
import fan.cost.profile.Collective;
import fan.cost.profile.Equations;
import fan.cost.profile.Totals;
import fan.language.print.Printer;

/** A report as one HTML page, which needs no other file and runs no script. */
public final class ReportPage {

  private static final String STYLE =
      """
      .summary td { text-align: left; } td code { white-space: pre-wrap; }
      tr:target { background: #d2992255; }
      """;

  private final Profile profile;
  private final Equations equations;
  private final Markup page;

  private ReportPage(Profile profile) {
    this.profile = profile;
    this.equations = profile.equations();
    String how = profile.kind() == Profile.Kind.REAL ? "a real run" : "a simulated run";
    this.page = Markup.page(profile.program().name() + ": " + how, STYLE);
  }

  public static String of(Report report) {
    ReportPage writer = new ReportPage(report.profile());
    writer.addSummary();
    report.figures(FigureSvg.WIDTH).forEach(figure -> writer.page.add("%s", FigureSvg.of(figure)));
    writer.addCollectives();
    writer.addEquations();
    return writer
        .page
        .add("<h2>The program</h2><pre>%s</pre></html>", Printer.print(report.profile().program()))
        .toString();
  }

  private void addSummary() {
    page.add("<p>%s</p><table class='summary'>", profile.setting());
    profile.summary().forEach((name, value) -> page.add("<tr><td>%s<td>%s", name, value));
    page.add("</table>");
    profile.notes().forEach(note -> page.add("<p>%s</p>", note));
  }

  private void addCollectives() {
    if (profile.totals().collectives().isEmpty()) {
      return;
    }
    page.add("<h2>Collective operations</h2><p>Rounds and words are those of one processor.</p>");
    page.add("<table><tr><th>equation<th>operation<th>times<th>rounds<th>words<th>time");
    for (Collective each : profile.totals().collectives()) {
      page.add(
          "<tr><td><a href='#equation-%d'>%s</a><td>%s<td>%s<td>%s<td>%s<td>%s",
          each.equation(),
          equations.name(each.equation()),
          each.kind().toString(),
          Numbers.format(each.times()),
          Numbers.format(each.rounds()),
          Numbers.format(each.words()),
          profile.format(each.time()));
    }
    page.add("</table>");
  }

  private void addEquations() {
    page.add("<h2>Equations</h2><p>A click in a chart leads here.</p>");
    page.add("<table><tr><th>equation<th>from<th>to<th>processor time");
    for (Totals.Share share : profile.totals().shares()) {
      page.add(
          "<tr id='equation-%d'><td><code>%s</code><td>%s<td>%s<td>%s",
          share.equation(),
          Printer.print(equations.binding(share.equation())),
          profile.format(share.start()),
          profile.format(share.end()),
          profile.format(share.busy()));
    }
    page.add("</table>");
  }
}
