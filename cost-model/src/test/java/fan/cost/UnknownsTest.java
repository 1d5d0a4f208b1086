package fan.cost;

import static fan.cost.Costs.LAWS;
import static fan.cost.Costs.model;
import static fan.cost.Costs.program;
import static fan.cost.machine.Machines.PAPER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import org.junit.jupiter.api.Test;

class UnknownsTest {
  private static final Program LOOP = program("Int", "r = loopwhile (< 9) (* 2) 1;");

  @Test
  void whatIsNotGivenIsTakenAndReported() {
    Estimate estimate =
        new CostModel(PAPER, Sizes.NONE.with("m", 10), LAWS)
            .estimate(Checker.program(Cases.program("heat").text()));
    assertThat(estimate.taken())
        .map(each -> each.symbol() + "=" + each.value())
        .containsExactly("n=4000.0", "steps=100.0");
  }

  @Test
  void anIntInputThatCountsElementsIsLarge() {
    Program program =
        Checker.program(
            "f (in n, k : Int, out r : Int) half = n div 2;"
                + " r = loopfor (1, k, 1) (\\s -> fold (+) s (iota (half + 1))) 0;");
    assertThat(new CostModel(PAPER, Sizes.NONE, LAWS).estimate(program).taken())
        .map(each -> each.symbol() + "=" + each.value())
        .containsExactly("k=100.0", "n=1.0E7");
  }

  @Test
  void aTripCountIsSetByItsNameOrWithAllOthers() {
    assertThat(model(PAPER.with("trips", 5), 1).predict(LOOP)).isEqualTo(11);
    assertThat(model(PAPER.with("trips", 5).with("trips_r", 3), 1).predict(LOOP)).isEqualTo(7);
  }

  @Test
  void aFiltersYieldScalesItsReaders() {
    Program program = program("Array k Int", "kept = filter (> 0) x; r = map (* 2) kept;");
    Estimate estimate = model(PAPER.with("yield_kept", 0.25), 8000).estimate(program);
    assertThat(estimate.equations().getLast().cost()).hasToString("yield_kept * n/p = 250");
  }

  @Test
  void aSizeNamedLikeAParameterIsKeptApart() {
    Program program = Checker.program("f (in x : Array p Int, out r : Array p Int) r = 2 * x;");
    assertThat(new CostModel(PAPER, Sizes.NONE.with("p", 80), LAWS).estimate(program).total())
        .hasToString("p'/p = 10");
  }

  @Test
  void aNameThatNothingHasIsAnError() {
    model(PAPER.with("trips_r", 3), 1).checkNames(LOOP);
    assertThatThrownBy(() -> model(PAPER.with("trip_r", 3), 1).checkNames(LOOP))
        .hasMessageContaining("did you mean `trips_r`?");
    assertThatThrownBy(() -> model(Machines.named("laptop").with("ts", 3), 1).checkNames(LOOP))
        .hasMessageContaining("--machine paper");
    assertThatThrownBy(() -> new CostModel(PAPER, Sizes.NONE.with("m", 3), LAWS).checkNames(LOOP))
        .hasMessageContaining("`f` has no size `m`");
    assertThatThrownBy(() -> model(PAPER, -1).checkNames(LOOP)).hasMessageContaining("0 or more");
  }
}
