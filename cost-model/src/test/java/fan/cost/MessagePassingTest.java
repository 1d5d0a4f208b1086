package fan.cost;

import static fan.cost.Costs.paper;
import static fan.cost.Costs.program;
import static org.assertj.core.api.Assertions.assertThat;

import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.testing.Cases;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagePassingTest {
  private static final String SCAN_THEN_REDUCE = "r = reduce max (scanL (+) x);";
  private static final String ONE_REDUCE =
      "r = proj1 (reduce (\\(a, b) (c, d) -> (max a (b + c), b + d)) (pair (x, x)));";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Int | r = reduce (+) x; | n/p + log p * (ts + tw + 1)
          Array n Int | r = map (\\v -> v * v + 1) x; | 2 * n/p
          Array n Int | r = scanL (+) x; | 2 * n/p + log p * (ts + tw + 2)
          Array n Int | r = proj1 (pair (x, y)); | 2 * n/p * tcopy
          Array n Int | r = copy n 7; | 0
          Array 4 (Array n Int) | r = copy 4 x; | n/p * tw * (1 - 1/p) + p * ts
          Array n (Array 4 Int) | r = part (1, 2) x; | 2 * ts + 3 * tw
          Int | r = reduce (-) x; | n + (p - 1) * (ts + tw)
          Array n Int | r = map (\\v -> if v > 0 then v * v * v else -v) x; | 3 * n/p
          Array k Int | r = filter (> 0) x; | n/p + log p * (ts + tw + 2)
          Array 8 Int | r = histogram (+) 0 8 (pair (x, y)); \
          | n/p * (2 * tcopy + 1) + log p * (ts + 8 * tw + 8)
          Array 4 Int | r = map (reduce (+)) (split 4 x); | n/4 * 4/p
          Array n Int | r = loopfor (1, 10, 2) (map (+ 1)) x; | 5 * n/p
          Int | r = loopfor# (1, n, 1) (\\i s -> s + i) 0; | n
          Array n (Array 3 Int) | r = partClamp (1, 1) x; | 2 * ts + 2 * tw
          Array k Int | r = x ++ y; | 2 * n/p * tw + p * ts
          Int | r = loopwhile (< 9) (* 2) 1; | 2 * trips_r + 1
          Int | t = map (* 2) x; r = reduce (+) t + reduce max t; \
          | 3 * n/p + log p * (2 * ts + 2 * tw + 2) + 1
          Int | t = delay (map (* 2) x); r = reduce (+) t + reduce max t; \
          | 4 * n/p + log p * (2 * ts + 2 * tw + 2) + 1
          Array n Int | r = map g x; where extern g : Int -> Int; | n/p * t_g
          Array n Int | r = map g x; where extern g : Int -> Int cost 40; | 40 * n/p
          """)
  void eachSkeletonCostsItsRow(String output, String body, String formula) {
    assertThat(paper().estimate(program(output, body)).total().formula()).hasToString(formula);
  }

  @Test
  void thePublishedFiguresComeOut() {
    assertThat(paper().predict(program("Int", "r = reduce (+) x;"))).isEqualTo(1309);
    Gain gain = paper().gain(program("Int", SCAN_THEN_REDUCE), program("Int", ONE_REDUCE));
    assertThat(gain.before().value()).isEqualTo(3621);
    assertThat(gain.after().value()).isEqualTo(3321);
    assertThat(gain.improvesIf()).isEqualTo("log p * ts > 2 * n/p * tcopy");
  }

  @Test
  void aTradeOfWorkForMessagesBreaksEven() {
    Gain gain =
        paper()
            .gain(
                Checker.program(Cases.conformance("paper/mss-alg2").text()),
                Checker.program(Cases.conformance("paper/mss-alg3").text()));
    Gain.BreakEven size = gain.breakEvens().getFirst();
    assertThat(size.symbol().name()).isEqualTo("n");
    assertThat(size.paysFromThere()).isFalse();
    assertThat(gain.saved().with(size.symbol(), size.value() - 1.0).value()).isPositive();
    assertThat(gain.saved().with(size.symbol(), (double) size.value()).value()).isNotPositive();
  }

  @Test
  void storingIsChargedOnlyOnAMachineThatHasMeasuredIt() {
    var stored = Costs.program("Int", "r = reduce (+) (map (* 2) x);");
    var delayed = Costs.program("Int", "r = reduce (+) (delay (map (* 2) x));");
    CostModel measured = Costs.model(Machines.PAPER.with("tstore", 5), 8000);

    assertThat(measured.predict(delayed)).isEqualTo(Costs.paper().predict(stored));
    assertThat(measured.predict(stored)).isEqualTo(measured.predict(delayed) + 5 * 1000);
  }

  @Test
  void aDelayedStageIsChargedToItsReader() {
    Estimate estimate =
        paper().estimate(program("Int", "t = delay (map (* 2) x); r = reduce (+) t;"));
    assertThat(estimate.equations())
        .map(each -> each.name() + " " + each.cost().value())
        .containsExactly("t 0.0", "r 2309.0");
    Estimate.Equation reader = estimate.equations().getLast();
    assertThat(estimate.costOf(reader.binding().value()).orElseThrow().value()).isEqualTo(2309);
  }
}
