package fan.ui.run;

import fan.cost.formula.Numbers;
import fan.ui.support.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;

/**
 * A sheet as a line, thinned to the lowest and highest value of each stretch so no peak is lost.
 */
record SheetPlot(Sheet sheet, List<Integer> indices) {
  private static final int STRETCHES = 400;

  /** Reads the whole sheet, so it is not for the FX thread. */
  static SheetPlot of(Sheet sheet) {
    int count = sheet.tensor().count();
    int stretch = Math.max(1, Math.ceilDiv(count, STRETCHES));
    List<Integer> indices = new ArrayList<>();
    for (long from = 0; from < count; from += stretch) {
      int lowest = -1;
      int highest = -1;
      for (int at = (int) from; at < Math.min(count, from + stretch); at++) {
        double value = sheet.value(at);
        if (Double.isFinite(value)) {
          lowest = lowest < 0 || value < sheet.value(lowest) ? at : lowest;
          highest = highest < 0 || value > sheet.value(highest) ? at : highest;
        }
      }
      IntStream.of(lowest, highest).filter(at -> at >= 0).sorted().distinct().forEach(indices::add);
    }
    return new SheetPlot(sheet, indices);
  }

  LineChart<Number, Number> chart() {
    NumberAxis values = new NumberAxis();
    values.setForceZeroInRange(false);
    values.setTickLabelFormatter(Figures.labels(Numbers::format));
    LineChart<Number, Number> chart = new LineChart<>(new NumberAxis(), values);
    chart.getStyleClass().add("sheet-plot");
    chart.setAnimated(false);
    chart.setLegendVisible(false);
    chart.setCreateSymbols(indices.size() <= 50);
    List<XYChart.Data<Number, Number>> points =
        indices.stream().map(at -> new XYChart.Data<Number, Number>(at, sheet.value(at))).toList();
    chart.getData().add(new XYChart.Series<>(FXCollections.observableArrayList(points)));
    return chart;
  }
}
