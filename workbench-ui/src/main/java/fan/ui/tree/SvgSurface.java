package fan.ui.tree;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;

/** Writes a tree as an SVG document. */
final class SvgSurface implements Surface {
  private final StringBuilder svg = new StringBuilder();

  private SvgSurface() {}

  static String render(Diagram diagram, Palette palette) {
    SvgSurface surface = new SvgSurface();
    Rectangle2D whole = new Rectangle2D(0, 0, diagram.width(), diagram.height());
    surface.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' xml:space='preserve'"
            + " font-family='monospace' font-size='%.0f'>\n",
        whole.getWidth(), whole.getHeight(), Diagram.FONT_SIZE);
    surface.box(whole, 0, palette.paper(), new Border(palette.paper(), 0, false));
    surface.draw(diagram, whole, palette);
    return surface.svg.append("</svg>\n").toString();
  }

  static String hex(Color colour) {
    return "#%02x%02x%02x"
        .formatted(
            Math.round(255 * colour.getRed()),
            Math.round(255 * colour.getGreen()),
            Math.round(255 * colour.getBlue()));
  }

  @Override
  public void curve(List<Point2D> route, Color colour) {
    Point2D from = route.getFirst();
    add("<path fill='none' stroke='%s' d='M%.1f %.1f", hex(colour), from.getX(), from.getY());
    for (Point2D to : route.subList(1, route.size())) {
      double y = from.midpoint(to).getY();
      add(" C%.1f %.1f %.1f %.1f %.1f %.1f", from.getX(), y, to.getX(), y, to.getX(), to.getY());
      from = to;
    }
    svg.append("'/>\n");
  }

  @Override
  public void box(Rectangle2D at, double rounding, Color fill, Border border) {
    add(
        "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='%.1f'",
        at.getMinX(), at.getMinY(), at.getWidth(), at.getHeight(), rounding / 2);
    add(
        " fill='%s' stroke='%s' stroke-width='%.1f'%s/>\n",
        hex(fill),
        hex(border.colour()),
        border.width(),
        border.dashed() ? " stroke-dasharray='5 4'" : "");
  }

  @Override
  public void text(String text, Point2D start, Color colour, boolean bold) {
    if (!text.isEmpty()) {
      add(
          "<text x='%.1f' y='%.1f' fill='%s'%s>%s</text>\n",
          start.getX(), start.getY(), hex(colour), bold ? " font-weight='bold'" : "", escape(text));
    }
  }

  private static String escape(String text) {
    return text.codePoints()
        .mapToObj(c ->
            switch (c) {
              case '&' -> "&amp;";
              case '<' -> "&lt;";
              case '>' -> "&gt;";
              default -> Character.isISOControl(c) ? " " : Character.toString(c);
            })
        .collect(joining());
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values));
  }
}
