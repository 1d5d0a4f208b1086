package fan.ui.machine;

import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.styled;

import fan.cost.machine.Machine;
import fan.ui.support.Figures;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import javafx.geometry.Side;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.layout.Region;

/** Curves on two logarithmic axes. Each has a colour and a symbol of its own. */
final class CurvesChart {
  private CurvesChart() {}

  static LineChart<Number, Number> of(Curves curves, List<String> titles, Machine machine) {
    int doublings = curves.points().size() - 1;
    NumberAxis across = new NumberAxis(0, doublings, doublings > 12 ? 4 : 2);
    across.setTickLabelFormatter(Figures.labels(power -> brief(Math.round(power))));
    across.setMinorTickVisible(false);
    LineChart<Number, Number> chart = new LineChart<>(across, costAxis(curves, machine));
    chart.setAnimated(false);
    chart.setHorizontalZeroLineVisible(false);
    chart.setVerticalZeroLineVisible(false);
    chart.setLegendSide(Side.BOTTOM);
    for (int version = 0; version < titles.size(); version++) {
      XYChart.Series<Number, Number> series = new XYChart.Series<>();
      series.setName(titles.get(version));
      for (int power = 0; power <= doublings; power++) {
        double cost = curves.costs().get(version).get(power);
        if (isPlottable(cost)) {
          series.getData().add(new XYChart.Data<>(power, Math.log10(cost)));
        }
      }
      chart.getData().add(series);
    }
    addCrossings(chart, curves);
    return styled(chart, "curves");
  }

  private static boolean isPlottable(double cost) {
    return cost > 0 && Double.isFinite(cost);
  }

  private static NumberAxis costAxis(Curves curves, Machine machine) {
    DoubleSummaryStatistics range =
        curves.costs().stream()
            .flatMap(List::stream)
            .filter(CurvesChart::isPlottable)
            .mapToDouble(Math::log10)
            .summaryStatistics();
    double low = range.getCount() == 0 ? 0 : Math.floor(range.getMin());
    double high = Math.max(low + 1, Math.ceil(range.getMax()));
    NumberAxis axis = new NumberAxis(low, high, Math.ceil((high - low) / 6));
    axis.setMinorTickVisible(false);
    axis.setTickLabelFormatter(
        Figures.labels(power ->
            machine.predictsSeconds() || power < 5
                ? machine.format(Math.pow(10, power))
                : "1e" + Math.round(power)));
    return axis;
  }

  private static void addCrossings(LineChart<Number, Number> chart, Curves curves) {
    for (Curves.Crossing crossing : curves.crossings()) {
      if (isPlottable(crossing.cost())) {
        XYChart.Data<Number, Number> point =
            new XYChart.Data<>(
                Math.log((double) crossing.at()) / Math.log(2), Math.log10(crossing.cost()));
        point.setNode(named("crossing", new Region()));
        chart.getData().get(crossing.winner()).getData().add(point);
      }
    }
  }

  /** A power of two, such as {@code 64} or {@code 16M}. */
  private static String brief(long power) {
    int prefix = (int) (power / 10);
    return (1L << (power % 10)) + (prefix == 0 ? "" : "KMGTPE".substring(prefix - 1, prefix));
  }
}
