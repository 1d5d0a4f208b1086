package fan.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import fan.core.data.Inputs;
import fan.cost.Shares;
import fan.cost.machine.Machines;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MeasurementTest {
  private static final Workbench WORKBENCH = Workbench.open();

  private static Measurement of(String body, long n) {
    Source source = new Source("p.fan", "p (in n : Int, out r : Int)\n" + body);
    Program program = WORKBENCH.load(source, Entry.DEFAULT);
    Target target = new Target(Machines.named("laptop"), Map.of("n", n));
    return new Measurement(WORKBENCH, program, new Inputs(program.header()), target);
  }

  /** Without the shares of its conditions. */
  private static Map<String, Double> namesCountedIn(String body, long n) {
    Map<String, Double> counted = new TreeMap<>(of(body, n).observed());
    counted.keySet().removeIf(Shares::isNameOfOne);
    return counted;
  }

  @Test
  void aConditionIsMissedOnlyWhereItHasNoPattern() {
    String body =
        """
        r = fold (\\s v -> if %s < 1 then s div 2 - v else s + 1) 0 (iota n);
        where noise v = let a = word v * 0x9E3779B97F4A7C15 in int (shr (bxor a (shr a 29) * a) 62);
        """;
    Map<String, Double> patterned = of(body.formatted("v mod 4"), 1_000_000).observed();
    assertThat(patterned).containsEntry("held_2_19", 0.25);
    assertThat(patterned.get("missed_2_19")).isLessThan(0.001);
    Map<String, Double> random = of(body.formatted("noise v"), 1_000_000).observed();
    assertThat(random.get("held_2_19")).isBetween(0.24, 0.26);
    assertThat(random.get("missed_2_19")).isBetween(0.23, 0.33);
  }

  @Test
  void aRecursionThatStopsShortOfItsBoundHasThatShareCounted() {
    String body =
        """
        r = reduce (+) (map (\\v -> seek (v * v) 99) (iota n));
        where seek v k = if k <= 0 or (v + k) mod 10 == 0 then k else seek v (k - 1);
        """;
    assertThat(of(body, 1).observed())
        .anySatisfy((name, share) -> {
          assertThat(name).startsWith("reached_3_");
          assertThat(share).isEqualTo(0.1);
        });
  }

  @Test
  void tripsAreCountedOnAllTheInputs() {
    String body =
        """
        last = looprepeat (>= n) (+ 2) 0;
        r = last + reduce (+) (map (\\i -> loopwhile (< i div 1000) (+ 1) 0) (iota n));
        """;
    Map<String, Double> counted = of(body, 100_000).observed();
    assertThat(counted).containsEntry("trips_last", 50_000.0).containsEntry("trips_r", 49.5);
    assertThat(counted.get("uneven_r")).isBetween(1.0, 1.01);
  }

  @Test
  void oneLongLoopKeepsItsNeighboursWaiting() {
    String body =
        "r = reduce (+) (map (\\i -> loopwhile (< (if i mod 8 == 0 then 80 else 0)) (+ 1) 0) (iota n));";
    assertThat(namesCountedIn(body, 240))
        .containsExactly(entry("trips_r", 10.0), entry("uneven_r", 8.0));
  }

  @Test
  void yieldsAndLengthsAreCounted() {
    String body = "kept = filter (< 4) (iota n); r = length (expand (\\v -> copy v 1) kept);";
    assertThat(namesCountedIn(body, 16))
        .containsExactly(entry("size_r", 1.5), entry("yield_kept", 0.25));
  }

  @Test
  void aRunThatFailsShowsNothing() {
    assertThat(of("r = (filter (< 4) (iota n))[9];", 16).observed()).isEmpty();
  }

  @Test
  void aRecursionWithNoBoundHasItsCallsCounted() {
    String body =
        "r = reduce (+) (map (gcd 6) (iota n)); where gcd a b = if b == 0 then a else gcd b (a mod b);";
    assertThat(namesCountedIn(body, 4)).containsExactly(entry("calls_gcd", 1.75));
  }

  @Test
  void functionsThatRecurThroughEachOtherHaveTheirCallsCounted() {
    String body =
        """
        r = reduce (+) (map outer (iota n));
        where
          outer k = if k == 0 then 0 else inner (k - 1) 2;
          inner k j = if j == 0 then outer k else 1 + inner k (j - 1);
        """;
    assertThat(namesCountedIn(body, 4)).containsExactly(entry("calls_outer", 2.5));
  }

  @Test
  void aRecursionOnArraysHasItsCallsAndTheirLengthsCounted() {
    String body =
        """
        r = go (iota n);
        where
          go a = if reduce max a == reduce min a then 0 else 1 + go (filter (> a[0]) a);
        """;
    assertThat(of(body, 4).observed())
        .containsEntry("calls_go", 4.0)
        .containsEntry("part_go", 2.5 / 4);
  }

  @Test
  void anArgumentIsFoundFromTheCallsThatItLeadsTo() {
    String body =
        """
        ks = map (\\i -> i * i) (iota n);
        r = reduce (+) (map (\\k -> down k + between k (3 * k)) ks);
        where
          down k = if k <= 0 then 0 else 1 + down (k - 1);
          between a b = if a >= b then 0 else a + between (a + 1) b;
        """;
    assertThat(namesCountedIn(body, 4))
        .containsExactly(entry("arg_between", 7.0), entry("arg_down", 3.5));
  }

  @Test
  void aGeometricRecursionGetsAnArgumentNearItsLargest() {
    String body =
        """
        r = reduce (+) (map fib (map (\\i -> 20 * (i mod 2)) (iota n)));
        where
          fib k = if k < 2 then k else fib (k - 1) + fib (k - 2);
        """;
    assertThat(of(body, 4).observed().get("arg_fib")).isBetween(17.0, 20.0);
  }

  @Test
  void theInputsAreThereWithoutARun() {
    Measurement endless = of("r = loopwhile (< 1) (* n) 0;", 2);
    assertThat(endless.inputs()).hasSize(1);
    assertThat(endless.sizes()).containsExactly(entry("n", 2L));
  }
}
