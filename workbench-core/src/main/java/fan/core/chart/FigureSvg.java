package fan.core.chart;

import java.util.List;
import java.util.Locale;

/** Draws a figure in a page, whose style sheet has the colours. */
public final class FigureSvg {
  /** That of a page's text. */
  public static final int WIDTH = 860;

  private FigureSvg() {}

  public static Markup of(Figure figure) {
    Markup svg =
        new Markup()
            .add("<h2>%s</h2><p>%s</p>", figure.title(), figure.caption())
            .add(
                "<svg viewBox='0 0 %.0f %.0f' role='group' aria-label=\"%s\">",
                figure.width(), figure.height(), figure.title());
    figure.shapes().forEach(shape -> add(svg, shape));
    return svg.add("</svg>");
  }

  private static void add(Markup svg, Figure.Shape shape) {
    switch (shape) {
      case Figure.Area area ->
          svg.add(
              "<polygon class='%s' points='%s'/>",
              area.paint().styleClass(), coordinates(area.outline()));
      case Figure.Line line ->
          svg.add(
              "<polyline class='%s%s' points='%s'/>",
              line.paint().styleClass(),
              line.dashed() ? " dashed" : "",
              coordinates(line.points()));
      case Figure.Text text ->
          svg.add(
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
                equation -> svg.add("<a href='#equation-%d'>%s</a>", equation, area),
                () -> svg.add("%s", area));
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
}
