package fan.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  /** So each probe does depend on its parameter, and no two hide each other's. */
  @Test
  void theFitFindsTheMachineThatTheTimesCameFrom() {
    Workbench workbench = Workbench.open();
    Machine typical = Machines.named("laptop");
    Calibration calibration = new Calibration(workbench, typical);
    Random random = new Random(6);
    Machine changed = typical;
    for (Calibration.Probe probe : calibration.probes) {
      changed =
          changed.with(
              probe.parameter(), typical.get(probe.parameter()) * random.nextDouble(1.2, 1.6));
    }
    Machine real = changed;
    List<Double> seconds =
        IntStream.range(0, calibration.probes.size())
            .mapToObj(i ->
                calibration
                    .probes
                    .get(i)
                    .cost(workbench, calibration.programs.get(i), real)
                    .value())
            .toList();
    Machine found = calibration.fit(seconds);
    real.parameters()
        .forEach((parameter, value) ->
            assertThat(found.get(parameter))
                .as(parameter.spelling())
                .isCloseTo(value, withinPercentage(5)));
  }
}
