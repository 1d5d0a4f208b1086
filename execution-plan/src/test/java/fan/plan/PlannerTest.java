package fan.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.source.Diagnostic;
import fan.language.testing.Cases;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final Laws LAWS = new Prover();

  private static Plan plan(String text) {
    return Planner.plan(Checker.program(text), LAWS);
  }

  private static Plan planOf(String equations) {
    return plan("p (in x : Array n Int, out r : Int)\n" + equations);
  }

  private static List<Pass> passes(Plan plan) {
    List<Pass> passes = new ArrayList<>();
    plan.forEachStep(step -> {
      if (step instanceof Pass pass) {
        passes.add(pass);
      }
    });
    return passes;
  }

  /** Each pass as its stages and its sink. */
  private static List<String> outline(Plan plan) {
    return passes(plan).stream()
        .map(pass ->
            Stream.<Object>concat(pass.stages().stream(), Stream.of(pass.sink()))
                .map(part -> part.getClass().getSimpleName())
                .collect(joining(" ")))
        .toList();
  }

  @Test
  void passesMergeOnlyThroughDelay() {
    assertThat(outline(planOf("r = reduce max (scanL (+) (map abs x));")))
        .containsExactly("Map Store", "Scan Store", "Reduce");
    assertThat(outline(planOf("r = reduce max (delay (scanL (+) (delay (filter (> 0) x))));")))
        .containsExactly("Filter Scan Reduce");
  }

  @Test
  void aDelayedArrayIsOneStageOfEachReader() {
    String equations =
        "y = delay (map (> 0) x); r = length y + fold (\\k (a, b) -> k + int (a and b)) 0 (pair (y, y)) + int (reduce (or) y);";
    assertThat(outline(planOf(equations))).containsExactly("Map Reduce", "Map Reduce");
  }

  @Test
  void aDelayedArrayIsStoredForAReaderThatNeedsThat() {
    assertThat(outline(planOf("y = delay (map abs x); r = reduce max y + y[0];")))
        .containsExactly("Map Store", "Reduce");
  }

  @Test
  void aDelayedArrayThatMayGoUnreadIsComputedOnlyIfItCanFail() {
    String reader = "r = if n > 9 then reduce max y else 0;";
    assertThat(outline(planOf("y = delay (map (7 div) x);" + reader)))
        .containsExactly("Map Discard", "Map Reduce");
    assertThat(outline(planOf("y = delay (map (max 7) x);" + reader)))
        .containsExactly("Map Reduce");
  }

  @Test
  void mapsInsideAnElementFunctionAreFusedAndKeepTheirSizes() {
    Plan plan = plan(Cases.program("matmul").text());
    assertThat(outline(plan)).containsExactly("Map Store", "Map Store", "Map Reduce");
    assertThat(passes(plan))
        .extracting(pass -> pass.domain().count().toString())
        .containsExactly("n", "m", "k");
  }

  @Test
  void thePartsOfAProblemAreMadeOnceUnlessSolvingOneMayNeverEnd() {
    String tree = "r = divcon (<= 0) %s (\\k -> map (k - 1 -) (iota 3)) (fold (+) 0) n;";
    assertThat(outline(planOf(tree.formatted("abs")))).doesNotContain("Map Discard");
    assertThat(outline(planOf(tree.formatted("(loopwhile (!= 5) (+ 2))")))).contains("Map Discard");
  }

  @Test
  void aFunctionThatOnlyElementsCallIsFusedAsTheyAre() {
    String function = "where f k = if k > 9 then f (k div 2) else reduce max (map (* k) x);";
    assertThat(outline(planOf("r = length (map f x);" + function))).contains("Map Reduce");
    assertThat(outline(planOf("r = f n;" + function))).containsExactly("Map Store", "Reduce");
  }

  @Test
  void anOperatorThatIsAnArgumentHasItsOwnLawsAtEachUse() {
    Plan plan = planOf("r = total (+) x + total (-) x; where total op y = reduce op y;");
    assertThat(passes(plan)).extracting(Pass::isParallel).containsExactly(true, false);
  }

  @Test
  void twoResultsOfOneFunctionAreNotTakenForTheSame() {
    Plan plan =
        planOf(
            """
            r = reduce (mix (constant x[0]) (constant x[1])) x;
            where
              constant k = \\v -> k + v - v;
              mix f g a b = a + b + (f a - g a) * a;
            """);
    assertThat(passes(plan)).extracting(Pass::isParallel).containsExactly(false);
  }

  @Test
  void notesSayWhatRunsInOrderAndWhy() {
    assertThat(InOrderNotes.of(plan(Cases.program("mss").text())))
        .extracting(Diagnostic::message)
        .singleElement()
        .asString()
        .startsWith("this `scanL` runs in order, as `extend` is not associative: ");
  }

  @Test
  void mutualRecursionBecomesOneProcedure() {
    Plan plan =
        planOf(
            "r = even n; where even k = if k == 0 then 1 else odd (k - 1); odd k = if k == 0 then 0 else even (k - 1);");
    assertThat(plan.procedures()).extracting(Procedure::name).containsExactly("even");
  }
}
