package fan.cost;

import static fan.cost.Costs.LAWS;
import static fan.cost.Costs.model;
import static fan.cost.Costs.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.language.check.Checker;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForkJoinTest {
  private static final Machine LAPTOP = Machines.named("laptop");

  private static String boundOf(String output, String body, double n) {
    return model(LAPTOP, n).estimate(program(output, body)).charges().getLast().bound();
  }

  @Test
  void eachPassSaysWhatBoundsIt() {
    assertThat(boundOf("Int", "r = reduce (+) x;", 1e8)).isEqualTo("memory");
    assertThat(boundOf("Int", "r = reduce (+) x;", 100)).endsWith("on one thread");
    assertThat(boundOf("Array n Real", "r = map (pow 1.5 . real) x;", 1e8))
        .isEqualTo("computation");
    assertThat(boundOf("Real", "r = fold (\\a v -> 1 / (a + real v)) 1 x;", 1e8))
        .isEqualTo("latency, in order");
  }

  @Test
  void aStoredIntermediateCostsMoreThanADelayedOne() {
    for (double n = 10; n < 1e10; n *= 10) {
      Gain gain =
          model(LAPTOP, n)
              .gain(
                  program("Int", "r = reduce (+) (map (* 2) x);"),
                  program("Int", "r = reduce (+) (delay (map (* 2) x));"));
      assertThat(gain.saved().value()).isPositive();
      assertThat(gain.breakEvens()).isEmpty();
    }
  }

  @Test
  void whatADelayedFilterFeedsKeepsItsSize() {
    String stored = "a = filter (> 2) x; b = filter (< 9) a; c = map (* 2) b; r = fold (+) 0 c;";
    String delayed =
        "a = delay (filter (> 2) x); b = delay (filter (< 9) a); c = map (* 2) b; r = fold (+) 0 c;";
    CostModel model = model(LAPTOP.with("yield_a", 0.1), 1e7);
    assertThat(model.estimate(program("Int", delayed)).equations().getLast().cost().value())
        .isCloseTo(
            model.estimate(program("Int", stored)).equations().getLast().cost().value(),
            withinPercentage(5));
  }

  @Test
  void onlyAnArrayThatIsHandedOnTakesFreshMemory() {
    CostModel model = model(LAPTOP, 1e8);
    assertThat(model.estimate(program("Array n Int", "r = map (* 2) x;")).total().toString())
        .contains("t_alloc");
    assertThat(model.estimate(program("Int", "r = reduce (+) (map (* 2) x);")).total().toString())
        .doesNotContain("t_alloc");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"map (* 2) x", "x ++ y", "sort x", "reverse x", "expand (\\v -> [v, v]) x"})
  void whateverMakesASmallArrayTakesItFromTheNursery(String result) {
    Program program = program("Array k Int", "r = " + result + ";");
    assertThat(model(LAPTOP, 1e5).estimate(program).total().toString())
        .contains("t_nursery")
        .doesNotContain("t_alloc");
    assertThat(model(LAPTOP, 1e8).estimate(program).total().toString())
        .contains("t_alloc")
        .doesNotContain("t_nursery");
  }

  @Test
  void aComponentThatNothingReadsIsFree() {
    CostModel model = model(LAPTOP, 1e6);
    assertThat(
            model.predict(
                program("Int", "r = reduce (+) (proj1 (map (\\v -> (v * 2, exp (real v))) x));")))
        .isLessThan(1.1 * model.predict(program("Int", "r = reduce (+) (map (* 2) x);")));
  }

  @Test
  void aViewIsFreeUntilItMustBeStored() {
    CostModel model = model(LAPTOP, 1e6);
    assertThat(model.predict(program("Array n (Int, Int)", "r = pair (x, y);"))).isZero();
    assertThat(model.predict(program("Array n Int", "r = reverse x;"))).isGreaterThan(1e-4);
  }

  @Test
  void viewsThatUndoEachOtherAreStillCopiedOut() {
    CostModel model = model(LAPTOP, 1e6);
    double once = model.predict(program("Array n Int", "r = reverse x;"));
    assertThat(model.predict(program("Array n Int", "r = reverse (reverse x);"))).isEqualTo(once);
    assertThat(model.predict(program("Array n Int", "r = slice (0, n) (reverse (reverse x));")))
        .isEqualTo(once);
  }

  @Test
  void lanesNeedNeighboursInMemory() {
    assertThat(boundOf("Array n Int", "r = map (\\v -> v * v * v) x;", 1e4)).contains("in lanes");
    assertThat(boundOf("Array n Int", "r = map (\\v -> v * v * v) (reverse x);", 1e4))
        .doesNotContain("in lanes");
  }

  @Test
  void aRepeatedOrInvariantOperationIsFree() {
    CostModel model = model(LAPTOP, 1e6);
    assertThat(
            model.predict(
                program(
                    "Array n Real",
                    "r = map (\\v -> sin (real v) + sin (real v) + cos (real n)) x;")))
        .isLessThan(1.1 * model.predict(program("Array n Real", "r = map (sin . real) x;")));
  }

  @Test
  void repeatedSquaringLosesToAScanOnFewCores() {
    CostModel model =
        new CostModel(LAPTOP.with("p", 2), Sizes.NONE.with("n", 1000).with("m", 1000), LAWS);
    assertThat(model.predict(Checker.program(Cases.conformance("paper/pol-eval3").text())))
        .isGreaterThan(model.predict(Checker.program(Cases.conformance("paper/pol-eval1").text())));
  }

  @Test
  void slicesBetweenTheEntriesOfATableShareTheArrayOut() {
    Program rows =
        program("Array n Int", "r = map (\\i -> fold (+) 0 (slice (y[i], y[i + 1]) x)) (iota n);");
    Program pieces = program("Array n Int", "r = map (\\v -> fold (+) 0 (slice (0, v) x)) y;");
    Estimate table = model(LAPTOP, 1e5).estimate(rows);
    assertThat(table.taken()).isEmpty();
    assertThat(table.total().value() / model(LAPTOP.with("size", 1), 1e5).predict(pieces))
        .isBetween(0.7, 1.4);
    assertThat(model(LAPTOP, 1e5).predict(pieces)).isGreaterThan(3 * table.total().value());
  }

  @Test
  void onlyABranchOnDataIsGuessedWrong() {
    String body = "r = map# (\\i v -> if %s < 9 then pow (real v) 0.3 else pow 0.3 (real v)) x;";
    CostModel model = model(LAPTOP, 1e6);
    assertThat(model.estimate(program("Array n Real", body.formatted("v"))).total().toString())
        .contains("t_miss");
    assertThat(model.estimate(program("Array n Real", body.formatted("i"))).total().toString())
        .doesNotContain("t_miss");
  }

  @Test
  void dataOutgrowsTheSharedCacheByDegrees() {
    Program sum = program("Int", "r = reduce (+) x;");
    double first = model(LAPTOP, 1e6).predict(sum) / 1e6;
    double last = first;
    for (double n = 1e6; n < 1e8; n = Math.rint(1.05 * n)) {
      double each = model(LAPTOP, n).predict(sum) / n;
      assertThat(each / last).isBetween(0.95, 1.3);
      last = each;
    }
    assertThat(last).isGreaterThan(2 * first);
  }

  @Test
  void otherPassesTakeTheirShareOfTheCache() {
    CostModel model = model(LAPTOP, LAPTOP.get(Parameter.FAR_CACHE) / 2 / Long.BYTES);
    Estimate alone = model.estimate(program("Int", "r = reduce (+) x;"));
    Estimate beside = model.estimate(program("Int", "a = reduce (+) x; r = a + reduce (+) y;"));
    assertThat(alone.total().toString()).doesNotContain("t_bus");
    assertThat(beside.equations().getFirst().cost().toString()).contains("t_bus", "t_far");
  }

  @Test
  void aFilterWhoseLengthAloneIsReadStoresNothing() {
    CostModel model = model(LAPTOP, 1e7);
    assertThat(model.predict(program("Int", "r = length (filter (> 2) x);")))
        .isLessThan(0.6 * model.predict(program("Int", "r = (filter (> 2) x)[0];")));
  }

  @Test
  void aFarmMovesItsBytesToo() {
    String body = "r = farm (fold (+) 0) (split 1000 x);";
    assertThat(boundOf("Array 1000 Int", body, 1e8)).isEqualTo("memory");
  }

  @Test
  void theNumberOfARowIsTheSameInAllLanes() {
    String body = "r = map# (\\(i, j) v -> v * v + x[i] * y[j]) (copy (n, n) 3);";
    assertThat(boundOf("Array (n, n) Int", body, 100)).contains("in lanes");
  }

  @Test
  void operationsThatWaitForEachOtherCostMoreThanTheSameSideBySide() {
    CostModel model = model(LAPTOP, 1e5);
    String body = "r = map ((\\v -> %s) . real) x;";
    assertThat(model.predict(program("Array n Real", body.formatted("sin (exp (log v)) + v + v"))))
        .isGreaterThan(
            1.2 * model.predict(program("Array n Real", body.formatted("sin v + exp v + log v"))));
  }

  @Test
  void windowsOfWindowsHaveNoLanes() {
    String once = "r = map (\\w -> w[0] * w[2]) (partClamp (1, 1) x);";
    String twice = "r = map (\\w -> w[0][0] * w[2][2]) (partClamp (1, 1) (partClamp (1, 1) x));";
    assertThat(boundOf("Array n Int", once, 1e4)).contains("in lanes");
    assertThat(boundOf("Array n Int", twice, 1e4)).doesNotContain("in lanes");
  }

  @Test
  void aShortTestOnWindowsStoresItsBoolsCheaply() {
    CostModel model = model(LAPTOP, 1e4);
    String body = "r = map (\\w -> w[0] %s w[1]) (partClamp (0, 1) x);";
    assertThat(model.predict(program("Array n Bool", body.formatted("<"))))
        .isLessThan(model.predict(program("Array n Int", body.formatted("-"))));
  }

  @Test
  void aCountedConditionTakesThePlaceOfTheGuess() {
    Program program =
        program("Array n Real", "r = map (\\v -> if v < 9 then pow (real v) 0.3 else 0) x;");
    Machine steady = LAPTOP.with("missed_2_18", 0);
    double always = model(steady.with("held_2_18", 1), 1e5).predict(program);
    assertThat(model(steady.with("held_2_18", 0), 1e5).predict(program)).isLessThan(always / 3);
    assertThatThrownBy(() -> model(LAPTOP.with("held_2_18", 2), 1e5).checkNames(program))
        .hasMessageContaining("from 0 to 1");
    assertThat(model(LAPTOP.with("held_2_18", 1), 1e5).predict(program)).isGreaterThan(always);
  }

  @Test
  void aDerivationAtOtherSizesIsWhatCostingAgainGives() {
    Program program = Checker.program(Cases.program("stats").text());
    Estimate small = model(LAPTOP, 100).estimate(program);
    assertThat(small.total().with(small.values().getFirst().symbol(), 1e8).value())
        .isEqualTo(model(LAPTOP, 1e8).predict(program));
  }
}
