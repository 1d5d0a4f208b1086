package fan.cost;

import static fan.cost.Costs.LAWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.testing.Cases;
import fan.language.testing.RandomPrograms;
import fan.language.tree.Program;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What must hold of every estimate, on every kind of machine. */
class CostModelTest {
  private static final Sizes SMALL = Sizes.NONE.with("n", 60).with("m", 12);

  @Test
  void everyCaseHasASoundEstimate() {
    Stream.concat(Cases.accepted().stream(), Cases.programs().stream())
        .forEach(each -> assertSound(Checker.program(each.text()), each.text()));
  }

  @Test
  void everyRandomProgramHasASoundEstimate() {
    for (long seed = 0; seed < Long.getLong("programs", 200); seed++) {
      RandomPrograms.Sample sample = RandomPrograms.generate(seed);
      assertSound(sample.program(), sample.text());
    }
  }

  private static void assertSound(Program program, String text) {
    for (String machine : List.of("paper", "laptop")) {
      Estimate estimate = new CostModel(Machines.named(machine), SMALL, LAWS).estimate(program);
      Quantity total = estimate.total();
      Map<?, Double> values = total.symbols();
      assertThat(total.value()).as(text).isFinite().isNotNegative();
      assertThat(total.formula().toString()).as(text).doesNotContain("#");
      assertThat(total.formula().evaluate(values::get))
          .as(text)
          .isCloseTo(total.value(), withinPercentage(1e-4));
      assertThat(estimate.equations().stream().mapToDouble(each -> each.cost().value()).sum())
          .as(text)
          .isCloseTo(total.value(), withinPercentage(1e-6));
    }
  }
}
