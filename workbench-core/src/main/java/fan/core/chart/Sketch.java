package fan.core.chart;

import fan.core.chart.Figure.Anchor;
import fan.core.chart.Figure.Paint;
import fan.core.chart.Figure.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/** A figure in the making: a frame, with room above it for a key and around it for labels. */
public final class Sketch {
  /** About how wide a letter is drawn. */
  public static final double LETTER = 6.6;

  public static final double LEFT = 72;
  private static final double RIGHT_MARGIN = 28;
  private static final double BOTTOM_MARGIN = 24;

  public final double right;
  public final double top;
  public final double bottom;
  private final List<Figure.Shape> shapes = new ArrayList<>();
  private double keyEnd = LEFT;

  public Sketch(double width, double top, double height) {
    this.right = width - RIGHT_MARGIN;
    this.top = top;
    this.bottom = top + height;
  }

  /** From a value between 0 and {@code most} to its place across the frame. */
  public DoubleUnaryOperator across(double most) {
    return value -> LEFT + (right - LEFT) * value / most;
  }

  /** Likewise upwards. A larger value lies at the top. */
  public DoubleUnaryOperator upwards(double most) {
    return value -> bottom - (bottom - top) * Math.min(1, value / most);
  }

  /** Round numbers from 0 up to {@code most}, no more than so many steps apart. */
  public static List<Double> ticks(double most, int steps, double leastStep) {
    double power = Math.pow(10, Math.floor(Math.log10(most / steps)));
    double ratio = most / steps / power;
    double step = Math.max(leastStep, power * (ratio > 5 ? 10 : ratio > 2 ? 5 : ratio > 1 ? 2 : 1));
    List<Double> ticks = new ArrayList<>();
    for (int each = 0; each * step <= most * (1 + 1e-9); each++) {
      ticks.add(each * step);
    }
    return ticks;
  }

  public void level(double y, String label) {
    line(List.of(new Point(LEFT, y), new Point(right, y)), Paint.GRID);
    text(LEFT - 8, y + 4, Anchor.END, label);
  }

  public void levels(double most, double leastStep, DoubleFunction<String> label) {
    for (double tick : ticks(most, 4, leastStep)) {
      level(upwards(most).applyAsDouble(tick), label.apply(tick));
    }
  }

  public void below(double x, String label) {
    line(List.of(new Point(x, bottom), new Point(x, bottom + 4)), Paint.GRID);
    text(x, bottom + 17, Anchor.MIDDLE, label);
  }

  /** The next entry of the key. */
  public void key(Paint paint, String meaning) {
    box(keyEnd, 3, 10, 10, paint);
    text(keyEnd + 15, 12, Anchor.START, meaning);
    keyEnd += 30 + LETTER * meaning.length();
  }

  public void box(double x, double y, double width, double height, Paint paint) {
    area(
        List.of(
            new Point(x, y),
            new Point(x + width, y),
            new Point(x + width, y + height),
            new Point(x, y + height)),
        paint);
  }

  public void area(List<Point> outline, Paint paint) {
    shapes.add(new Figure.Area(outline, paint));
  }

  public void line(List<Point> points, Paint paint) {
    shapes.add(new Figure.Line(points, paint, false));
  }

  public void dashes(List<Point> points, Paint paint) {
    shapes.add(new Figure.Line(points, paint, true));
  }

  public void add(Figure.Shape shape) {
    shapes.add(shape);
  }

  public void text(double x, double y, Anchor anchor, String words) {
    shapes.add(new Figure.Text(new Point(x, y), anchor, words));
  }

  /** From this height down to the frame's bottom. */
  public void spot(double x, double width, double y, String tip, OptionalInt equation) {
    shapes.add(new Figure.Spot(new Point(x, y), width, bottom - y, tip, equation));
  }

  public Figure finish(String title, String caption) {
    return new Figure(
        title, caption, right + RIGHT_MARGIN, bottom + BOTTOM_MARGIN, List.copyOf(shapes));
  }
}
