package fan.core.measure;

import fan.core.Measured;
import fan.core.chart.Figure;
import fan.core.chart.Figure.Anchor;
import fan.core.chart.Figure.Paint;
import fan.core.chart.Figure.Point;
import fan.core.chart.Sketch;
import fan.cost.formula.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The charts of a sweep, so many pixels wide, for the window and the HTML page alike. */
public record SeriesCharts(List<Series> sweep, double width) {
  private static final double HEIGHT = 200;
  private static final double ROW = 54;
  private static final double BAR = 12;

  /** The room that a time needs beside a bar, or a size under a chart. */
  private static final double LABEL = 56;

  private static final double SHORTEST_SECONDS = 1e-9;

  public List<Figure> all() {
    List<Figure> figures = overview();
    sweep.forEach(series -> figures.add(bars(series)));
    return figures;
  }

  /** The last version against the size and against the threads, where the sweep varies them. */
  List<Figure> overview() {
    List<Figure> figures = new ArrayList<>();
    List<String> swept =
        sweep.getFirst().sizes().keySet().stream()
            .filter(name -> Ranges.varies(name, distinct(Series::sizes)))
            .toList();
    // A line against a size means something only where no other size changes along it.
    if (swept.size() == 1) {
      figures.add(growth(swept.getFirst()));
    }
    if (distinct(Series::threads).size() > 1) {
      figures.add(speedUp(swept));
    }
    return figures;
  }

  private <T> List<T> distinct(Function<Series, T> property) {
    return sweep.stream().map(property).distinct().toList();
  }

  /** Two bars for each version, with the quartiles marked on the measured one. */
  Figure bars(Series series) {
    Sketch sketch = new Sketch(width, 0, ROW * series.rows().size() - ROW / 3);
    double longest =
        series.rows().stream()
            .map(Series.Row::measured)
            .mapToDouble(each -> Math.max(each.predictedSeconds(), each.times().high()))
            .reduce(SHORTEST_SECONDS, Math::max);
    DoubleUnaryOperator x =
        seconds -> Sketch.LEFT + (sketch.right - LABEL - Sketch.LEFT) * seconds / longest;
    double top = 0;
    for (Series.Row row : series.rows()) {
      Measured measured = row.measured();
      sketch.text(Sketch.LEFT, top + 14, Anchor.START, row.label());
      double predicted = x.applyAsDouble(measured.predictedSeconds());
      addBar(sketch, top + 20, "predicted", predicted, Paint.GUIDE);
      sketch.text(
          predicted + 6,
          top + 30,
          Anchor.START,
          Numbers.formatSeconds(measured.predictedSeconds()));
      addBar(sketch, top + 35, "measured", x.applyAsDouble(row.seconds()), Paint.ACCENT);
      double low = x.applyAsDouble(measured.times().low());
      double high = x.applyAsDouble(measured.times().high());
      sketch.box(low, top + 40, high - low, 2, Paint.INK);
      sketch.text(high + 6, top + 45, Anchor.START, Numbers.formatSeconds(row.seconds()));
      top += ROW;
    }
    return sketch.finish(
        series.title(), "Medians of warm runs, with a line between the quartiles.");
  }

  private static void addBar(Sketch sketch, double top, String name, double end, Paint paint) {
    sketch.text(Sketch.LEFT - 8, top + 10, Anchor.END, name);
    sketch.box(Sketch.LEFT, top, end - Sketch.LEFT, BAR, paint);
  }

  private Figure growth(String size) {
    Function<Series, Long> sizeOf = series -> series.sizes().getOrDefault(size, 1L);
    DoubleSummaryStatistics times =
        sweep.stream()
            .flatMapToDouble(each -> DoubleStream.of(last(each).seconds(), predicted(each)))
            .map(seconds -> Math.log10(Math.max(SHORTEST_SECONDS, seconds)))
            .summaryStatistics();
    int lowest = (int) Math.floor(times.getMin());
    int decades = (int) Math.floor(times.getMax()) + 1 - lowest;
    Sketch sketch = new Sketch(width, 28, HEIGHT);
    DoubleUnaryOperator y =
        seconds ->
            sketch
                .upwards(decades)
                .applyAsDouble(Math.log10(Math.max(SHORTEST_SECONDS, seconds)) - lowest);
    for (int power = lowest; power <= lowest + decades; power++) {
      double seconds = Math.pow(10, power);
      sketch.level(y.applyAsDouble(seconds), Numbers.formatSeconds(seconds));
    }
    Function<Series, Double> x = across(sketch, sizeOf, value -> Math.log(Math.max(0.5, value)));
    List<Integer> threadCounts = distinct(Series::threads);
    for (int threads : threadCounts) {
      Paint paint = Paint.ofCurve(threadCounts.indexOf(threads));
      sketch.key(paint, Series.inWords(threads));
      List<Series> points =
          sweep.stream()
              .filter(series -> series.threads() == threads)
              .sorted(Comparator.comparing(sizeOf))
              .toList();
      sketch.dashes(
          points.stream()
              .map(at -> new Point(x.apply(at), y.applyAsDouble(predicted(at))))
              .toList(),
          paint);
      addCurve(
          sketch, points, at -> new Point(x.apply(at), y.applyAsDouble(last(at).seconds())), paint);
    }
    return sketch.finish(
        "Time against " + size,
        "Of the last version, on logarithmic axes. Dashed lines are predictions.");
  }

  private Figure speedUp(List<String> swept) {
    List<Integer> threadCounts = distinct(Series::threads);
    double first = threadCounts.getFirst();
    double best = sweep.stream().mapToDouble(each -> last(each).speedUp()).reduce(1, Math::max);
    double ideal = threadCounts.stream().reduce(1, Math::max) / first;
    double most = 1.1 * Math.max(best, Math.min(2 * best, ideal));
    Sketch sketch = new Sketch(width, 28, HEIGHT);
    sketch.levels(most, 0, Numbers::format);
    DoubleUnaryOperator y = sketch.upwards(most);
    Function<Series, Double> x = across(sketch, each -> (long) each.threads(), value -> value);
    List<Series> inOrder = sweep.stream().sorted(Comparator.comparingInt(Series::threads)).toList();
    sketch.dashes(
        inOrder.stream()
            .filter(at -> at.threads() / first <= most)
            .map(at -> new Point(x.apply(at), y.applyAsDouble(at.threads() / first)))
            .distinct()
            .toList(),
        Paint.GUIDE);
    var sizes = distinct(Series::sizes);
    for (var each : sizes) {
      Paint paint = Paint.ofCurve(sizes.indexOf(each));
      if (!swept.isEmpty()) {
        sketch.key(
            paint, String.join(", ", swept.stream().map(n -> n + " = " + each.get(n)).toList()));
      }
      addCurve(
          sketch,
          inOrder.stream().filter(series -> series.sizes().equals(each)).toList(),
          at -> new Point(x.apply(at), y.applyAsDouble(last(at).speedUp())),
          paint);
    }
    return sketch.finish(
        "Speed-up against threads",
        "Of the last version, over its time on %s. The dashed line is an efficiency of 100%%."
            .formatted(Series.inWords(threadCounts.getFirst())));
  }

  /** Labels the values that have room under the frame, and gives each series its place across. */
  private Function<Series, Double> across(
      Sketch sketch, Function<Series, Long> property, DoubleUnaryOperator scale) {
    List<Long> values = distinct(property).stream().sorted().toList();
    double least = scale.applyAsDouble(values.getFirst().doubleValue());
    DoubleUnaryOperator frame =
        sketch.across(scale.applyAsDouble(values.getLast().doubleValue()) - least);
    Function<Long, Double> place =
        value -> frame.applyAsDouble(scale.applyAsDouble(value.doubleValue()) - least);
    double labelled = -LABEL;
    for (long value : values) {
      if (place.apply(value) >= labelled + LABEL) {
        labelled = place.apply(value);
        sketch.below(labelled, Long.toString(value));
      }
    }
    return property.andThen(place);
  }

  private static void addCurve(
      Sketch sketch, List<Series> points, Function<Series, Point> place, Paint paint) {
    sketch.line(points.stream().map(place).toList(), paint);
    for (Series series : points) {
      Point at = place.apply(series);
      Series.Row row = last(series);
      sketch.box(at.x() - 3, at.y() - 3, 6, 6, paint);
      String tip =
          String.format(
              Locale.ROOT,
              "%s: measured %s, predicted %s, speed-up %.2f, efficiency %.0f%%",
              series.title(),
              Numbers.formatSeconds(row.seconds()),
              Numbers.formatSeconds(predicted(series)),
              row.speedUp(),
              100 * row.efficiency());
      sketch.add(
          new Figure.Spot(new Point(at.x() - 6, at.y() - 6), 12, 12, tip, OptionalInt.empty()));
    }
  }

  private static Series.Row last(Series series) {
    return series.rows().getLast();
  }

  private static double predicted(Series series) {
    return last(series).measured().predictedSeconds();
  }
}
