package fan.core.measure;

import fan.cost.formula.Numbers;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Draws measurements as SVG. Predictions are hollow or dashed, and measurements solid. */
final class Charts {
  private static final int WIDTH = 860;
  private static final int LABELS = 270;
  private static final int BARS = 490;
  private static final int ROW = 40;
  private static final int HEIGHT = 320;
  private static final int MARGIN = 70;

  private Charts() {}

  /** Two bars for each version, with the quartiles marked on the measured one. */
  static Markup bars(Series series) {
    double longest =
        series.rows().stream()
            .mapToDouble(
                row -> Math.max(row.measured().predictedSeconds(), row.measured().times().high()))
            .max()
            .orElseThrow();
    double scale = BARS / longest;
    Markup svg = open(ROW * series.rows().size(), "Predicted and measured time of each step");
    int top = 0;
    for (Series.Row row : series.rows()) {
      double predicted = row.measured().predictedSeconds();
      double high = row.measured().times().high() * scale;
      svg.add(
          "<text x='%d' y='%d' text-anchor='end'>%s</text>", LABELS - 10, top + 21, row.label());
      svg.add(
          "<rect class='predicted' x='%d' y='%d' width='%.1f' height='12'/>",
          LABELS, top + 3, predicted * scale);
      svg.add(
          "<rect class='measured' x='%d' y='%d' width='%.1f' height='13'/>",
          LABELS, top + 18, row.seconds() * scale);
      svg.add(
          "<path class='spread' d='M%.1f %d H%.1f'/>",
          LABELS + row.measured().times().low() * scale, top + 24, LABELS + high);
      svg.add(
          "<text x='%.1f' y='%d'>%s</text>",
          LABELS + predicted * scale + 6, top + 13, Numbers.formatSeconds(predicted));
      svg.add(
          "<text x='%.1f' y='%d'>%s</text>",
          LABELS + high + 6, top + 29, Numbers.formatSeconds(row.seconds()));
      top += ROW;
    }
    return svg.add("</svg>");
  }

  /**
   * The last version's time against one size, on logarithmic axes: a line for each thread count.
   */
  static Markup growth(List<Series> sweep, String size) {
    ToDoubleFunction<Series> sizeOf =
        series -> Math.max(1.0, series.sizes().getOrDefault(size, 1L).doubleValue());
    ToDoubleFunction<Series> measured = series -> series.rows().getLast().seconds();
    ToDoubleFunction<Series> predicted =
        series -> Math.max(1e-9, series.rows().getLast().measured().predictedSeconds());
    DoubleSummaryStatistics sizes = sweep.stream().mapToDouble(sizeOf).summaryStatistics();
    DoubleSummaryStatistics times =
        DoubleStream.concat(
                sweep.stream().mapToDouble(measured), sweep.stream().mapToDouble(predicted))
            .summaryStatistics();
    int lowest = (int) Math.floor(Math.log10(times.getMin()));
    int highest = (int) Math.floor(Math.log10(times.getMax())) + 1;
    int right = WIDTH - 2 * MARGIN;
    DoubleUnaryOperator x = axis(sizes.getMin(), sizes.getMax(), MARGIN, right);
    DoubleUnaryOperator y = axis(Math.pow(10, lowest), Math.pow(10, highest), HEIGHT - 30, 10);

    Markup svg = open(HEIGHT, "Time against " + size);
    for (int power = lowest; power <= highest; power++) {
      double at = y.applyAsDouble(Math.pow(10, power));
      svg.add("<path class='grid' d='M%d %.1f H%d'/>", MARGIN, at, right);
      svg.add(
          "<text x='%d' y='%.1f' text-anchor='end'>%s</text>",
          MARGIN - 8, at + 4, Numbers.formatSeconds(Math.pow(10, power)));
    }
    sweep.stream()
        .mapToDouble(sizeOf)
        .distinct()
        .forEach(
            value ->
                svg.add(
                    "<text x='%.1f' y='%d' text-anchor='middle'>%s = %s</text>",
                    x.applyAsDouble(value), HEIGHT - 10, size, Numbers.format(value)));
    List<Integer> threadCounts = sweep.stream().map(Series::threads).distinct().toList();
    for (int line = 0; line < threadCounts.size(); line++) {
      int threads = threadCounts.get(line);
      List<Series> points =
          sweep.stream()
              .filter(series -> series.threads() == threads)
              .sorted(Comparator.comparingDouble(sizeOf))
              .toList();
      svg.add("<g style='color: hsl(%d 70%% 48%%)'>", 212 + 150 * line);
      for (ToDoubleFunction<Series> time : List.of(predicted, measured)) {
        String path =
            points.stream()
                .map(
                    each ->
                        String.format(
                            Locale.ROOT,
                            "%.1f,%.1f",
                            x.applyAsDouble(sizeOf.applyAsDouble(each)),
                            y.applyAsDouble(time.applyAsDouble(each))))
                .collect(Collectors.joining(" "));
        svg.add(
            "<polyline class='%s' points='%s'/>",
            time.equals(measured) ? "measured" : "predicted", path);
      }
      svg.add(
          "<text x='%d' y='%d' style='fill: currentColor'>threads: %d</text></g>",
          right + 14, 24 + 18 * line, threads);
    }
    return svg.add("</svg>");
  }

  private static DoubleUnaryOperator axis(double least, double most, int from, int to) {
    return value ->
        from + (to - from) * Math.log(value / least) / Math.max(1e-9, Math.log(most / least));
  }

  private static Markup open(int height, String description) {
    return new Markup()
        .add("<svg viewBox='0 0 %d %d' role='img'><title>%s</title>", WIDTH, height, description);
  }
}
