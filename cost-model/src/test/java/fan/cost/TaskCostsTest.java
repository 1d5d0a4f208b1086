package fan.cost;

import static fan.cost.Costs.model;
import static fan.cost.Costs.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.tree.Program;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskCostsTest {
  private static final String SUM =
      "divcon (\\(a, b) -> b - a <= 1) (\\(a, _) -> x[a]) (\\(a, b) -> [(a, (a + b) div 2), ((a + b) div 2, b)]) (reduce (+)) (0, n)";
  private static final String HALVES =
      "(\\a -> [slice (0, length a div 2) a, slice (length a div 2, length a) a])";

  private static double cost(String body, int p, double n) {
    return model(Machines.PAPER.with("p", p), n).predict(program("Int", body));
  }

  @Test
  void aTreeOfEvenWorkIsLinearAndSharedAmongTheProcessors() {
    String sum = "r = " + SUM + ";";
    assertThat(cost(sum, 1, 1 << 21) / cost(sum, 1, 1 << 20)).isCloseTo(2, withinPercentage(1));
    assertThat(cost(sum, 1, 1 << 20) / (1 << 20)).isBetween(8.0, 14.0);
    assertThat(cost(sum, 1, 1 << 20) / cost(sum, 8, 1 << 20)).isBetween(7.5, 8.0);
    assertThat(cost("r = " + SUM + " using seq;", 8, 1 << 20)).isEqualTo(cost(sum, 1, 1 << 20));
  }

  @Test
  void theBestThresholdLiesBetweenTheEnds() {
    double middle = cost("r = " + SUM + " using threshold 4096;", 64, 1 << 20);
    assertThat(cost("r = " + SUM + " using threshold 2;", 64, 1 << 20)).isGreaterThan(5 * middle);
    assertThat(cost("r = " + SUM + " using threshold 500000;", 64, 1 << 20))
        .isGreaterThan(5 * middle);
  }

  private static Cutoff cutoff(String divcon, Machine machine, double n) {
    return model(machine, n).estimate(program("Int", "r = " + divcon + ";")).cutoffs().getFirst();
  }

  @Test
  void theCutoffIsWhereAProblemsWorkReachesTheMachinesGrain() {
    for (double latency : new double[] {100, 10_000}) {
      Cutoff cutoff = cutoff(SUM, Machines.PAPER.with("ts", latency), 1 << 20);
      assertThat(cutoff.grain()).isBetween(6 * latency, 6 * latency + 1000);
      assertThat(cost("r = " + SUM + ";", 1, cutoff.size()))
          .isCloseTo(cutoff.grain(), withinPercentage(3));
    }
    assertThat(cost("r = " + SUM + ";", 8, 20)).isEqualTo(cost("r = " + SUM + ";", 1, 20));
    Program hinted = program("Int", "r = " + SUM + " using threshold 9;");
    assertThat(model(Machines.PAPER, 99).estimate(hinted).cutoffs()).isEmpty();
  }

  @Test
  void theCutoffFollowsTheRecurrenceAndTheInputs() {
    String fibonacci = "divcon (< 2) (+ 0) (\\k -> [k - 1, k - 2]) (reduce (+)) n";
    assertThat(cutoff(fibonacci, Machines.PAPER, 40).size()).isBetween(8.0, 14.0);
    String sweeping = SUM.replace("x[a]", "fold max a y");
    assertThat(cutoff(sweeping, Machines.PAPER, 1e6).size()).isEqualTo(2);
    assertThat(cutoff(sweeping, Machines.PAPER, 10).size()).isGreaterThan(20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loopfor (1, a, 1) (+ 1) 0",
        "loopwhile (< x[a]) (+ 1) 0",
        "fold (+) 0 (iota x[a])"
      })
  void thereIsNoCutoffWhereASmallProblemMayTakeLong(String solve) {
    assertThat(cutoff(SUM.replace("x[a]", solve), Machines.PAPER, 1e6).isInferred()).isFalse();
  }

  @Test
  void anExternsCostCountsTowardsACutoffOnlyIfItTakesScalars() {
    for (String given : List.of("Int", "Array n Int")) {
      String solve = given.equals("Int") ? "g a" : "g x";
      Program program =
          Checker.program(
              "extern g : %s -> Int cost 40;\nf (in x : Array n Int, out r : Int)\n  r = %s;"
                  .formatted(given, SUM.replace("x[a]", solve)));
      assertThat(model(Machines.PAPER, 1e6).estimate(program).cutoffs().getFirst().isInferred())
          .isEqualTo(given.equals("Int"));
    }
  }

  @Test
  void linearWorkAtEachLevelGivesALogarithm() {
    String sorting =
        "r = length (divcon (\\a -> length a <= 1) (\\a -> a) "
            + HALVES
            + " (\\rs -> map (\\v -> v * v * v * v * v) (rs[0] ++ rs[1])) x);";
    double more = cost(sorting, 1, 1 << 20) / (1 << 20) - cost(sorting, 1, 1 << 10) / (1 << 10);
    assertThat(more)
        .as("four products in each of ten more levels")
        .isCloseTo(40, withinPercentage(2));
  }

  @Test
  void aTournamentCombinesEachElementOnceInEachLevel() {
    String joining = "r = length (reduce (\\a b -> sort (a ++ b)) (map (\\v -> [v]) x));";
    assertThat(cost(joining, 1, 1 << 16) / cost(joining, 1, 1 << 15)).isBetween(2.0, 2.5);
  }

  @Test
  void aFarmPaysForEachTaskAndWaitsForALargeOne() {
    String farm = "r = length (farm (\\v -> loopfor (1, 100, 1) (+ 1) v) x using chunk %d);";
    assertThat(cost(farm.formatted(1000), 8, 8000)).isCloseTo(100_000, withinPercentage(6));
    assertThat(cost(farm.formatted(1), 8, 8000)).isCloseTo(404_000, withinPercentage(1));
    assertThat(cost(farm.formatted(4000), 8, 8000)).isCloseTo(400_000, withinPercentage(6));
  }

  @Test
  void aPipeGoesAtThePaceOfItsSlowestStage() {
    String pipe = "r = length (pipe (loopfor (1, 3000, 1) (+ 1), loopfor (1, 1000, 1) (+ 1)) x);";
    assertThat(cost(pipe, 8, 8000)).isCloseTo(8000 * 3000, withinPercentage(12));
    assertThat(cost(pipe, 1, 8000)).isCloseTo(8000 * 4000, withinPercentage(1));
  }
}
