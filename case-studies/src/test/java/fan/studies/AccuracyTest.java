package fan.studies;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.Measured;
import fan.core.run.Times;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccuracyTest {
  private static Measured version(double predicted, double measured) {
    return new Measured(predicted, new Times(measured, measured, measured, 1), 0, List.of());
  }

  @Test
  void theSummaryCountsWhatItSays() {
    Measured original = version(0.011, 0.01);
    Measured misjudged = version(0.01, 0.02);
    Measured faster = version(0.005, 0.004);
    Accuracy accuracy = new Accuracy("set");
    List.of(original, misjudged, faster, version(1, 1e-5)).forEach(accuracy::addVersion);
    accuracy.addStep(original, misjudged);
    accuracy.addStep(original, faster);
    accuracy.addStep(original, version(0.001, 0.011));
    accuracy.addChoice(original, misjudged);
    assertThat(accuracy.summary())
        .isEqualTo(
            "set: median error 25%; 2 of 3 within 1.5x; direction right in 1 of 2 clear steps;"
                + " optimize over 10% slower in 1 of 1 (at worst 2.00x)");
    assertThat(AccuracyPlot.of(accuracy, new Accuracy("none")))
        .contains("cx='240.0' cy='235.0'")
        .endsWith("</svg>\n");
  }
}
