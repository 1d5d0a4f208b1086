package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.data.Data;
import fan.language.testing.Answers;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TasksTest {
  private static final String SORTING =
      """
      merge a b = proj3 (scanFrom (next a b) (0, 0, 0) (iota (length a + length b)));
      next a b (i, j, _) _ =
        if j == length b or i < length a and a[i] <= b[j] then (i + 1, j, a[i]) else (i, j + 1, b[j]);
      short a = length a <= 1;
      same a = a;
      halves a = let h = length a div 2 in [slice (0, h) a, slice (h, length a) a];
      thirds a = map (\\k -> slice (k * length a div 3, (k + 1) * length a div 3) a) (iota 3);
      rest a = slice (1, length a) a;
      around a = [filter (< a[0]) a, [a[0]], filter (>= a[0]) (rest a)];
      from k rs = if k == length rs then [] else rs[k] ++ from (k + 1) rs;
      all rs = if length rs == 1 then rs[0] else merge rs[0] (all (rest rs));
      runs a = if length a <= 2 then map (\\v -> [v]) a else [slice (0, 2) a] ++ runs (slice (2, length a) a);
      tagged a = if length a > 9 then ((thirds a, 3), True) else ((halves a, 2), False);
      peel (ps, a) = if length a == 0 then (ps, a) else peel (ps ++ [slice (0, (length a + 1) div 2) a], slice ((length a + 1) div 2, length a) a);
      pick k = if k == 0 then halves else if k == 1 then thirds else pick (k - 2);
      after k f = if k == 0 then f else after (k - 1) (\\rs -> f (reverse (reverse rs)));
      twos rs = map (\\k -> reduce merge (slice (2 * k, min (length rs) (2 * k + 2)) rs)) (iota ((length rs + 1) div 2));
      """;

  private static Trial sorting(String expression) {
    return new Trial(
        SORTING
            + "p (in n : Int, out y : Array m Int)\n  x = map (\\i -> i * i * 37 mod 101) (iota n);\n  y = "
            + expression
            + ";");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "divcon short same halves (\\rs -> merge rs[0] rs[1]) x",
        "divcon short same thirds (reduce merge) x using threshold 0 using largestFirst length",
        "divcon short same around join x",
        "divcon short same runs all x",
        "divcon short same (filter (\\p -> length p > 0) . reverse . around) (expand same . reverse) x",
        "divcon short same (\\a -> if length a > 9 then thirds a else halves a) (fold merge []) x",
        "divcon short same (\\a -> slice (0, 1) (around a) ++ rest (around a)) (from 0) x using chunk 2",
        "divcon short same (\\a -> expand (\\p -> if length p > 0 then [p] else []) (around a)) (reduce (++)) x",
        "snd (divcon (short . snd) same (\\(_, a) -> pair ([0, 1], halves a)) (\\rs -> (0, reduce merge (proj2 rs))) (0, x))",
        "divcon short same (fst . fst . tagged) (\\rs -> all (fst (if length rs > 2 then (rs, 0) else ([rs[1], rs[0]], 1)))) x",
        "divcon short same (\\a -> fst (peel ([], a))) (\\rs -> (loopwhile (\\s -> length s > 1) twos rs)[0]) x",
        "let (d, c) = (pick n, after 2 all) in divcon short same d c x",
        "divcon short same (\\a -> snd (loopfor# (0, 2, 1) (\\k (b, ps) -> let c = b + 1 in (c, ps ++ [(thirds c)[k] - k - 1])) (a, []))) all x",
        "divcon short same thirds (\\rs -> divcon (< 3) (\\k -> (if k == 2 then reverse rs else rs)[k mod 2]) (\\_ -> [0, 1, 2]) (\\s -> merge (merge s[0] s[1]) s[2]) 3) x",
      })
  void partsMayDifferInSize(String expression) {
    Trial trial = sorting(expression).agrees("{\"n\": 0}", "{\"n\": 2}", "{\"n\": 301}");
    assertThat(trial.output("{\"n\": 7}")).contains("0, 16, 19, 30, 37, 47, 87");
  }

  @Test
  void aWalkAlongTwoArraysIsChosenWithoutAJumpAndStillChecked() {
    Trial walks =
        new Trial(
            SORTING
                + """
                common a b (i, j, k) =
                  if a[i] < b[j] then (i + 1, j, k) else if b[j] < a[i] then (i, j + 1, k) else (i + 1, j + 1, k + word 1);
                p (in x : Array n Real, y : Array m Real, steps : Int, out z : Array k Real, both : Word)
                  z = proj3 (scanFrom (next x y) (0, 0, 0) (iota steps));
                  both = proj3 (loopwhile (\\(i, j, _) -> i < n and j < m) (common x y) (0, 0, 0));
                """);
    String inputs = "{\"x\": [-1e308, -0.0, 2, 2.5, 7], \"y\": [-3, 0.0, 2, 1e308], \"steps\": %d}";
    assertThat(walks.executable.source()).contains("doubleToRawLongBits");
    walks.agrees(inputs.formatted(9)).failsAlike(inputs.formatted(10), "out of range");
  }

  @Test
  void aProblemBelowItsCutoffCallsNoOtherThread() {
    Trial trial = sorting("divcon short same halves join x");
    trial.executable.withCutoffs(inputs -> new double[] {1000});
    assertThat(callsOtherThreads(trial, 999)).isFalse();
    assertThat(callsOtherThreads(trial, 1000)).isTrue();
  }

  @Test
  void whatNeedsARegularArrayChecksIt() {
    sorting("divcon short same halves (join . transpose) x")
        .agrees("{\"n\": 16}")
        .failsAlike("{\"n\": 3}", "must have one shape");
    sorting("divcon short same (fold (\\ps p -> ps ++ [p]) [] . halves) join x")
        .failsAlike("{\"n\": 3}", "must have one shape");
    sorting("join (pick n x)").failsAlike("{\"n\": 5}", "must have one shape");
    sorting("join (halves x)").failsAlike("{\"n\": 3}", "must have one shape");
  }

  @Test
  void aRaggedArrayKeepsItsPartsFromAScatter() {
    sorting(
            "divcon short same (\\a -> let b = a + 1 in let ps = thirds b in let c = scatter b [(0, 999)] in map (\\p -> p + c[0]) ps) join x")
        .agrees("{\"n\": 11}");
  }

  @Test
  void aResultThatIsAViewOfTheInputIsNeverUsedAgain() {
    sorting("divcon (\\a -> length a <= 32) same halves (\\rs -> rs[1] ++ rs[0]) x ++ x")
        .agrees("{\"n\": 32}", "{\"n\": 1024}", "{\"n\": 1500}");
  }

  @Test
  void errorsAreThoseOfTheWrittenOrder() {
    sorting("divcon short (map (\\v -> 1 div (v - 37))) thirds join x")
        .failsAlike("{\"n\": 40}", "division by zero");
    sorting("pipe ((+ (-47)), \\v -> 1 div v) x").failsAlike("{\"n\": 40}", "division by zero");
    sorting("farm (\\v -> x[v]) x").failsAlike("{\"n\": 40}", "out of range");
  }

  @Test
  void aDeepTreeRunsAndAnEndlessOneStops() {
    Trial chain =
        new Trial(
            "p (in n : Int, out r : Int)\n r = divcon (== 0) (+ 0) (\\k -> [k - 1]) (fold (+) 1) n;");
    assertThat(chain.output("{\"n\": 200000}")).contains("200000");
    assertThatThrownBy(() -> chain.output("{\"n\": -1}"))
        .hasMessageContaining("recursion is too deep");
  }

  @Test
  void realsComeOutTheSameHoweverTheTreeWasShared() {
    new Trial(
            """
            p (in n : Int, out r : Real)
              r = divcon (\\(a, b) -> b - a < 1e-3) (\\(a, b) -> exp a * (b - a)) parts (fold (+) 0) (0, 1);
              where
                parts (a, b) = map (\\k -> (a + (b - a) * real k / real n, a + (b - a) * real (k + 1) / real n)) (iota n);
            """)
        .agrees("{\"n\": 3}", "{\"n\": 40}", "{\"n\": 9000}");
  }

  @Test
  void operandsThatGrowMeetInATournament() {
    Trial rows =
        new Trial(
            SORTING
                + "assume associative merge;\np (in n : Int, out y, z : Array m Int)\n  runs = map (\\i -> sort [i * 7 mod 13, i mod 5]) (iota n);\n  z = fold merge [] runs;\n  y = reduce merge runs;");
    Trial pieces =
        new Trial(
            "p (in n : Int, out y : Array m Int)\n  y = reduce (++) (map (\\i -> [i, -i]) (iota n));");
    assertThat(pieces.executable.source()).contains("w.tasks.fork");
    pieces.agrees("{\"n\": 1}", "{\"n\": 77}").failsAlike("{\"n\": 0}", "empty array");
    assertThat(rows.executable.source()).contains("w.tasks.fork");
    rows.agrees("{\"n\": 1}", "{\"n\": 77}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "farm (\\v -> length (filter (< v) x)) x using largestFirst (\\v -> v) using chunk 3",
        "pipe (iota, map (* 2), fold (+) 0, \\v -> (v, 1), (+)) x",
        "pipe (\\v -> [v, 1], farm (+ 1), reduce (*)) x using chunk 5",
        "join (rows (pipe (fst, (+ 1)) (iota (n div 3, 3)) using threshold 0))",
        "scanL (+) (filter (> 9) x) using chunk (n div 7 - 1)",
        "farm (\\v -> divcon (< 2) (+ 0) (\\k -> [k - 1, k - 2]) (reduce (+)) (v mod 9)) x",
      })
  void farmsAndPipesAreMaps(String expression) {
    sorting(expression).agrees("{\"n\": 0}", "{\"n\": 1}", "{\"n\": 333}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          divcon short same halves join x                        | true
          divcon short same halves join x using threshold 1000   | true
          divcon short same halves join x using threshold 1001   | false
          divcon short same halves join x using seq              | false
          map (+ 1) x                                            | false
          map (+ 1) x using chunk 10                             | true
          map (+ 1) x using chunk 1000                           | false
          farm (\\v -> fold (+) 0 (iota v)) x                    | true
          from 0 (split 2 (farm (\\v -> v) x using chunk 1)) using seq | false
          pipe (iota, length) x using chunk 1                    | true
          """)
  void strategiesDecideWhetherOtherThreadsAreCalled(String expression, boolean called) {
    assertThat(callsOtherThreads(sorting(expression), 1000)).isEqualTo(called);
  }

  private static boolean callsOtherThreads(Trial trial, int n) {
    AtomicInteger calls = new AtomicInteger();
    List<Data> inputs = trial.inputs("{\"n\": " + n + "}");
    try (ForkJoinPool pool =
        new ForkJoinPool(3) {
          @Override
          public void execute(Runnable helper) {
            calls.incrementAndGet();
            super.execute(helper);
          }
        }) {
      Answers.assertSame(trial.executable.run(inputs, 1), trial.executable.run(inputs, pool));
    }
    return calls.get() > 0;
  }
}
