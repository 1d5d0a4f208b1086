package fan.core.chart;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * A chart as plain shapes, so that the window and the HTML page draw the same one. Later shapes lie
 * over earlier ones, and y grows downwards.
 */
public record Figure(
    String title, String caption, double width, double height, List<Shape> shapes) {

  /** What a shape stands for. Style sheets give each its colour, by {@link #styleClass}. */
  public enum Paint {
    RUNNING,
    RUNNABLE,
    FETCHING,
    BLOCKED,
    OVERHEAD,
    IDLE,
    ACCENT,
    INK,
    GUIDE,
    GRID;

    /** Colours that tell curves apart, and start again after six. */
    public static Paint ofCurve(int number) {
      List<Paint> distinct = List.of(ACCENT, RUNNABLE, RUNNING, OVERHEAD, BLOCKED, INK);
      return distinct.get(number % distinct.size());
    }

    public String styleClass() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Which part of a text lies at its point. */
  public enum Anchor {
    START,
    MIDDLE,
    END
  }

  /** A place, in pixels from the top left corner. */
  public record Point(double x, double y) {}

  /** One part of a chart. */
  public sealed interface Shape {}

  /** A filled polygon. */
  public record Area(List<Point> outline, Paint paint) implements Shape {}

  /** Straight lines from point to point. */
  public record Line(List<Point> points, Paint paint, boolean dashed) implements Shape {}

  /** The point is on its baseline. */
  public record Text(Point at, Anchor anchor, String words) implements Shape {}

  /** An unseen rectangle that explains what lies under it, and may lead to an equation. */
  public record Spot(Point corner, double width, double height, String tip, OptionalInt equation)
      implements Shape {}
}
