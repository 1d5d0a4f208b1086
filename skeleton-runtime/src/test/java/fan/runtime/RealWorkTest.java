package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.plan.Planner;
import fan.plan.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ++}, {@code expand}, {@code scatter}, {@code scanFrom}, edges and counters. */
class RealWorkTest {
  private static final String SMALL = "{\"n\": 7}";
  private static final String[] SIZES = {"{\"n\": 0}", "{\"n\": 1}", SMALL, "{\"n\": 333}"};
  private static final String LARGE = "{\"n\": 300007}";
  private static final String X = "  x = map (\\i -> (i * i * 7 + i) mod 11 - 5) (iota n);\n";

  @Test
  void piecesGoOneAfterTheOther() {
    new Trial(
            """
            sorted v =
              if length v < 2 then v
              else sorted (filter (< v[0]) v) ++ filter (== v[0]) v ++ sorted (filter (> v[0]) v);
            p (in n : Int, out a : Array i Int, b : Array j (Int, Real), c : Array k (Array 2 Int),
               d : Array l (Array 2 Int), e : Array m Int, f : Array n Int)
            %s  a = x ++ [] ++ reverse x;
              b = expand (\\v -> map (\\i -> (v, real i)) (iota (abs v))) (delay (map (+ 1) x));
              c = expand (\\v -> copy (max v 0) [v, 1]) (delay (scanR max x));
              d = map (\\v -> [v, v]) (filter (> 3) x) ++ c;
              e = expand (\\(i, j) -> slice (0, j) [i, i]) (iota (n, 3));
              f = sorted x;
            """
                .formatted(X))
        .agrees(SIZES)
        .agreesInOrder(LARGE);
  }

  @Test
  void scansStartFromAValue() {
    new Trial(
            """
            p (in n : Int, out a : Array n Int, b : Array n (Real, Bool), c : Array n (Array 2 Int),
               d : Int, e : Array (n, 2) Int)
            %s  a = scanFrom (+) 1000 x;
              b = scanFrom (\\(s, _) v -> (s / 2 + real v, v > 0)) (1, False) x;
              c = scanFrom (+) [1, n] (map (\\v -> [v, 1]) x);
              d = fold max 0 (delay (scanFrom (+) 7 (delay (filter (> -5) x))));
              e = scanFrom max 3 (map fst (iota (n, 2)));
            """
                .formatted(X))
        .agrees(SIZES)
        .agreesInOrder(LARGE);
  }

  @Test
  void windowsStopAtTheEdge() {
    new Trial(
            """
            weigh w = fold (\\s v -> 2 * s + v) 0 w;
            p (in n : Int, out a, b : Array n Int, c, d : Array (3, n) Real, e : Array n (Array 2 Int))
            %s  g = map (\\(i, j) -> real (i + x[j])) (iota (3, n));
              a = map weigh (partClamp (4, 3) x);
              b = map weigh (partFill 9 (2, 9) x);
              c = map weigh (partClamp ((1, 1), (1, 2)) g);
              d = map weigh (partFill 0.5 ((1, 0), (2, 1)) g);
              e = map (reduce (+)) (partFill [7, 8] (1, 1) (map (\\v -> [v, 1]) x));
            """
                .formatted(X))
        .agrees(SIZES)
        .agreesInOrder(LARGE);
  }

  @Test
  void aLoopIsGivenItsCounter() {
    new Trial(
            """
            p (in n : Int, out a : Int, b : Array n Int, c : Array k Int)
              a = loopfor# (-3, n, 2) (\\i s -> (3 * s + i) mod 1009) 0;
              b = map (\\j -> loopfor# (1, j mod 9, 1) (+) j) (iota n);
              c = loopfor# (0, min n 5, 1) (\\i s -> s ++ iota i) [];
            """)
        .agrees(SIZES)
        .agreesInOrder(LARGE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | scatter (map (+ 1) x) [(0, 7), (1, 8), (0, 9)]
          0 | scatter x [(0, 7)] + x
          0 | let v = reverse x in scatter x [(0, 7)] + v
          0 | scatter x (pair (reverse (iota n), x))
          1 | loopfor# (1, n - 1, 1) (\\i s -> scatter s [(i, s[i - 1] + s[i])]) x + x
          2 | loopfor# (1, n - 1, 1) (\\i s -> let t = scatter s [(i, s[i] + 1)] in scatter t [(0, t[i] + t[0])]) x
          1 | loopfor# (1, n - 1, 1) (\\i s -> if s[i] > 0 then scatter s [(i - 1, i)] else s) x + x
          1 | loopfor# (0, 2, 1) (\\j s -> loopfor# (0, n - 1, 1) (\\i t -> scatter t [(i, t[j] + 1)]) s) x + x
          1 | fold (\\s v -> scatter s [(abs v, s[abs v] + 1)]) x x
          1 | map (\\v -> reduce (+) (loopfor# (0, 3, 1) (\\i s -> scatter s [(i, v + s[0])]) x)) x
          0 | loopfor# (1, n - 1, 1) (\\i s -> scatter s [(i, 1)] + s) x
          0 | snd (loopfor# (1, n - 1, 1) (\\i (s, _) -> (scatter s [(i, i)], s)) (x, x))
          0 | snd (loopfor# (1, 3, 1) (\\i (s, u) -> let t = scatter s [(i, u[i - 1] + 1)] in (t, t)) (x, x))
          0 | loopfor (1, 3, 1) (\\s -> scatter s (pair (iota n, reverse s))) x
          0 | let f k = if k > 0 then f (k - 1) else x[0] in let z = scatter x [(0, 99)] in z + f n
          0 | join (scatter (split n x) [(1, [5])]) + x
          """)
  void aScatterWritesInPlaceOnlyWhatNothingElseReads(int inPlace, String expression) {
    String text = "p (in n : Int, out y : Array n Int)\n" + X + "  y = " + expression;
    List<Step> found = new ArrayList<>();
    Planner.plan(Checker.program(text), Trial.LAWS).forEachStep(found::add);
    assertThat(found)
        .filteredOn(step -> step instanceof Step.Scatter s && s.inPlace())
        .hasSize(inPlace);
    new Trial(text).agrees(SMALL);
  }

  @Test
  void faultsAreThoseOfTheInterpreter() {
    new Trial(
            """
            p (in n, k : Int, out r : Int)
              rows = copy 2 (iota n);
              other = iota (if k == 1 then n + k else n);
              r = if k == 0 then length (scatter (iota n) [(n, 1)])
                  else if k == 1 then length (scatter rows [(0, other)])
                  else if k == 2 then length (rows ++ [iota k])
                  else if k == 3 then length (expand (\\i -> [iota i]) (iota n))
                  else if k == 4 then length (partFill (iota k) (1, 1) rows)
                  else (scatter (copy (2, 2) 0) [((1, k), 5)])[0, 0];
            """)
        .failsAlike("{\"n\": 3, \"k\": 0}", "out of range")
        .failsAlike("{\"n\": 3, \"k\": 1}", "one shape")
        .failsAlike("{\"n\": 3, \"k\": 2}", "one shape")
        .failsAlike("{\"n\": 3, \"k\": 3}", "one shape")
        .failsAlike("{\"n\": 3, \"k\": 4}", "one shape")
        .failsAlike("{\"n\": 3, \"k\": 5}", "out of range");
  }
}
