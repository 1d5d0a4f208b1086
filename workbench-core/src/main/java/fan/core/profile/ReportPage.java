package fan.core.profile;

import fan.core.measure.Markup;
import fan.cost.formula.Numbers;
import fan.cost.profile.Collective;
import fan.cost.profile.Equations;
import fan.cost.profile.Totals;
import fan.language.print.Printer;
import java.util.List;
import java.util.Locale;

/** A report as one HTML page, which needs no other file and runs no script. */
public final class ReportPage {
  private static final int WIDTH = 860;
  private static final String STYLE =
      """
      h2 { margin: 1.4em 0 0; } h2 + p { margin-top: 0; opacity: .75; }
      .summary td { text-align: left; } td code { white-space: pre-wrap; }
      tr:target { background: #d2992255; }
      .running { color: #2da44e; } .runnable { color: #e3a008; } .fetching { color: #54aeff; }
      .blocked { color: #e5534b; } .overhead { color: #a371f7; } .idle { color: #8883; }
      .accent { color: var(--accent); } .guide { color: #888; }
      polygon { fill: currentColor; } polyline.grid { stroke-width: 1; }
      polyline.guide { stroke-dasharray: 5 4; stroke-width: 1; }
      .spot { fill: transparent; } .spot:hover { fill: #8882; }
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
    report.figures(WIDTH).forEach(writer::addFigure);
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

  private void addFigure(Figure figure) {
    page.add("<h2>%s</h2><p>%s</p>", figure.title(), figure.caption());
    page.add(
        "<svg viewBox='0 0 %.0f %.0f' role='group' aria-label=\"%s\">",
        figure.width(), figure.height(), figure.title());
    figure.shapes().forEach(this::addShape);
    page.add("</svg>");
  }

  private void addShape(Figure.Shape shape) {
    switch (shape) {
      case Figure.Area area ->
          page.add(
              "<polygon class='%s' points='%s'/>",
              area.paint().styleClass(), coordinates(area.outline()));
      case Figure.Line line ->
          page.add(
              "<polyline class='%s' points='%s'/>",
              line.paint().styleClass(), coordinates(line.points()));
      case Figure.Text text ->
          page.add(
              "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>",
              text.at().x(),
              text.at().y(),
              text.anchor().name().toLowerCase(Locale.ROOT),
              text.words());
      case Figure.Spot spot -> {
        Markup area =
            new Markup()
                .add(
                    "<rect class='spot' x='%.1f' y='%.1f' width='%.1f' height='%.1f'><title>%s</title></rect>",
                    spot.corner().x(), spot.corner().y(), spot.width(), spot.height(), spot.tip());
        spot.equation()
            .ifPresentOrElse(
                equation -> page.add("<a href='#equation-%d'>%s</a>", equation, area),
                () -> page.add("%s", area));
      }
    }
  }

  private static String coordinates(List<Figure.Point> points) {
    StringBuilder text = new StringBuilder();
    for (Figure.Point point : points) {
      text.append(Math.rint(10 * point.x()) / 10).append(',');
      text.append(Math.rint(10 * point.y()) / 10).append(' ');
    }
    return text.toString();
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
