package fan.core.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fan.core.Entry;
import fan.core.Measured;
import fan.core.Workbench;
import fan.core.chart.Figure;
import fan.core.data.Inputs;
import fan.core.run.Times;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SweepTest {
  private static final Program SUM =
      Workbench.open()
          .load(
              new Source("p.fan", "p (in x : Array n Int, out r : Int)\n r = reduce (+) x;"),
              Entry.DEFAULT);
  private static final Series.Version VERSION = new Series.Version("<first>", SUM, null);

  /** Each element takes 2 ns, two threads gain 1.6, and predictions are ten times too high. */
  private static List<Series> sweep(long... sizes) {
    List<Series> sweep = new ArrayList<>();
    for (long n : sizes) {
      for (int threads : List.of(1, 2)) {
        double speedUp = threads == 1 ? 1 : 1.6;
        double seconds = 2e-9 * (double) Math.max(1, n) / speedUp;
        Measured measured = new Measured(10 * seconds, Times.of(List.of(seconds)), 1, List.of());
        Series.Row row = new Series.Row(VERSION, measured, speedUp, speedUp / threads);
        sweep.add(new Series(Map.of("n", n), threads, List.of(row)));
      }
    }
    return sweep;
  }

  private static List<Figure.Point> firstCurve(Figure figure, boolean dashed) {
    return figure.shapes().stream()
        .filter(shape ->
            shape instanceof Figure.Line line
                && line.paint() == Figure.Paint.ofCurve(0)
                && line.dashed() == dashed)
        .map(shape -> ((Figure.Line) shape).points())
        .findFirst()
        .orElseThrow();
  }

  @Test
  void timeIsDrawnAgainstSizeOnLogarithmicAxes() {
    Figure growth = new SeriesCharts(sweep(1000, 10, 100), 600).all().getFirst();
    List<Figure.Point> measured = firstCurve(growth, false);
    assertThat(measured.get(1).x())
        .isCloseTo((measured.get(0).x() + measured.get(2).x()) / 2, within(1e-6));
    assertThat(measured.get(1).y()).isLessThan(measured.get(0).y());
    assertThat(firstCurve(growth, true).get(0).y()).isCloseTo(measured.get(1).y(), within(1e-6));
  }

  @Test
  void onlyWhatVariesGetsAChart() {
    assertThat(new SeriesCharts(sweep(10), 600).all())
        .map(Figure::title)
        .containsExactly("Speed-up against threads", "n = 10, 1 thread", "n = 10, 2 threads");
  }

  @Test
  void thePageHasTheSameCharts() {
    assertThat(SeriesPage.of(List.of(VERSION), sweep(0, 1000)))
        .contains("Time against n", "Speed-up against threads", "&lt;first&gt;")
        .contains("measured 1.25 µs, predicted 12.5 µs, speed-up 1.60, efficiency 80%")
        .doesNotContain("<first>", "NaN");
  }

  @Test
  void listsGiveEachCombinationOnce() {
    assertThat(Ranges.sizes(List.of("n=1e2, 200,100, m=3")))
        .containsExactly(Map.of("n", 100L, "m", 3L), Map.of("n", 200L, "m", 3L));
    assertThat(Ranges.threads("2, 1,2")).containsExactly(2, 1);
    assertThatThrownBy(() -> Ranges.threads("1,0")).hasMessageContaining("not `0`");
  }

  @Test
  void aSizeThatAnInputFixesIsNotSwept() {
    Inputs given = new Inputs(SUM.header());
    given.put("x", "[1, 2, 3]");
    assertThatThrownBy(() -> Ranges.with(given, Ranges.sizes(List.of("n=10,20"))))
        .hasMessageContaining("`n` cannot take several values, as the given inputs make it 3");
  }
}
