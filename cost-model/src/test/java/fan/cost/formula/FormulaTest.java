package fan.cost.formula;

import static fan.cost.formula.Formula.ONE;
import static fan.cost.formula.Formula.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fan.cost.formula.Symbol.Kind;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FormulaTest {
  private static final Formula N = Formula.of(new Symbol("n", Kind.SIZE));
  private static final Formula M = Formula.of(new Symbol("m", Kind.SIZE));
  private static final Formula P = Formula.of(new Symbol("p", Kind.CAPACITY));
  private static final Formula TS = Formula.of(new Symbol("ts", Kind.TIME));
  private static final Formula TW = Formula.of(new Symbol("tw", Kind.TIME));
  private static final Formula REDUCE = P.log().times(ONE.plus(TW).plus(TS)).plus(N.sharedAmong(P));

  @Test
  void printsAsThePaperDoes() {
    assertThat(REDUCE).hasToString("n/p + log p * (ts + tw + 1)");
    assertThat(REDUCE.times(Formula.of(3)).minus(P.log().times(TS).times(Formula.of(2))))
        .hasToString("3 * n/p + log p * (ts + 3 * tw + 3)");
    assertThat(REDUCE.times(M)).hasToString("m * (n/p + log p * (ts + tw + 1))");
    assertThat(N.times(N).plus(N).over(Formula.of(2))).hasToString("n * (n/2 + 0.5)");
    assertThat(N.times(TS).over(P).times(Formula.of(8))).hasToString("8 * n/p * ts");
    assertThat(TS.plus(TW).over(P).plus(N)).hasToString("n + (ts + tw)/p");
    assertThat(N.plus(ONE).sharedAmong(P)).hasToString("(n + 1)/p");
    assertThat(N.log().times(N.log())).hasToString("(log n)^2");
    assertThat(N.asPowerOf(2).plus(N)).hasToString("2^n + n");
    assertThat(ZERO).hasToString("0");
  }

  @Test
  void aDifferenceKeepsOnlyWhatChanged() {
    assertThat(REDUCE.minus(REDUCE)).isEqualTo(ZERO);
    assertThat(N.sharedAmong(P).minus(REDUCE)).hasToString("-log p * (ts + tw + 1)");
    assertThat(TS.minus(N)).hasToString("ts - n");
  }

  @Test
  void factorsCancel() {
    assertThat(N.over(M).times(M)).isEqualTo(N);
    assertThat(Formula.of(0.1).plus(Formula.of(0.2)).times(N).minus(Formula.of(0.3).times(N)))
        .isEqualTo(ZERO);
  }

  @Test
  void aMaximumIsSettledWhereOneSideAlwaysWins() {
    assertThat(N.plus(ONE).max(N)).isEqualTo(N.plus(ONE));
    assertThat(N.plus(TS).max(M.plus(TS))).hasToString("max(n, m) + ts");
  }

  @Test
  void aShareRoundsUp() {
    Map<String, Double> values = Map.of("n", 8001.0, "p", 8.0, "ts", 100.0, "tw", 2.0);
    assertThat(REDUCE.evaluate(symbol -> values.get(symbol.name()))).isEqualTo(1310);
  }

  @Test
  void aQuantityHasTheValueOfItsFormula() {
    Random random = new Random(7);
    for (int trial = 0; trial < 500; trial++) {
      Quantity quantity = randomQuantity(random, 4);
      assertThat(quantity.formula().evaluate(symbol -> symbol.name().length() + 2))
          .as(quantity.toString())
          .isCloseTo(quantity.value(), within(1e-9 * (1 + Math.abs(quantity.value()))));
    }
  }

  private static Quantity randomQuantity(Random random, int depth) {
    if (depth == 0) {
      int length = 1 + random.nextInt(3);
      return random.nextInt(3) == 0
          ? Quantity.of(length)
          : Quantity.of(new Symbol("x".repeat(length), Kind.SIZE), length + 2);
    }
    Quantity a = randomQuantity(random, depth - 1);
    Quantity b = randomQuantity(random, random.nextInt(depth));
    return switch (random.nextInt(7)) {
      case 0 -> Quantity.sum(List.of(a, b, a));
      case 1 -> a.times(b);
      case 2 -> a.over(b.plus(Quantity.ONE));
      case 3 -> a.max(b).minus(b);
      case 4 -> a.min(b);
      case 5 -> a.log();
      default -> a.plus(b);
    };
  }

  @Test
  void numbersKeepTheDigitsThatMatter() {
    assertThat(Numbers.format(1309)).isEqualTo("1309");
    assertThat(Numbers.format(1.0 / 3)).isEqualTo("0.3333");
    assertThat(Numbers.format(2.5e-10)).isEqualTo("2.5e-10");
    assertThat(Numbers.format(3e14)).isEqualTo("3e14");
    assertThat(Numbers.formatSeconds(0.0013092)).isEqualTo("1.31 ms");
    assertThat(Numbers.formatSeconds(0.00099999)).isEqualTo("1 ms");
  }
}
