package fan.core;

import static org.assertj.core.api.Assertions.assertThat;

import fan.cost.Estimate;
import fan.cost.machine.Machines;
import fan.language.source.Source;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the search and the fork/join model choose together, on few cores and on many. */
class ChoicesTest {
  private static final Workbench WORKBENCH = Workbench.open();

  @ParameterizedTest
  @CsvSource({"histogram, 1", "dot, 1", "poly, 1", "mss, 1", "stats, 2"})
  void aLargeProgramEndsInTheFewestPasses(String name, int passes) {
    Program program = WORKBENCH.load(new Source(name, Cases.program(name).text()), Entry.DEFAULT);
    for (int cores : new int[] {2, 16}) {
      Target target = new Target(Machines.named("laptop").with("p", cores), Map.of());
      Optimized found = WORKBENCH.search(program, target);
      assertThat(WORKBENCH.cost(found.program(), target).charges())
          .filteredOn(Estimate.Charge::isPass)
          .hasSize(passes)
          .noneMatch(Estimate.Charge::inOrder);
      assertThat(Workbench.scriptOf(found.steps())).doesNotContain("CS-CM");
    }
  }
}
