package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class FunctionsTest {
  @Test
  void functionsAreChosenCarriedAndBuiltAtRunTime() {
    new Trial(
            """
            power k f = if k == 0 then (\\x -> x) else f . power (k - 1) f;
            iterate k f x = if k == 0 then x else iterate (k - 1) f (f x);
            grow k f x = if k == 0 then f x else grow (k - 1) (\\y -> f y + k) x;
            adder k = \\y -> if y == 0 then k else adder (k + 1) (y - 1);
            p (in x : Array n Int, k : Int, out a, b : Array n Int, c, d, e, g, h, i : Int)
              a = map (if k > 2 then (+ k) else (* 2)) x;
              b = map (if k > 2 then let s = reduce (+) x in (+ s) else power k (* 3)) x;
              (f, _) = loopfor (1, k, 1) (\\(f, j) -> (\\v -> f v * 2 + j + x[0], j + 1)) ((+ 1), 0);
              c = f 5;
              d = iterate k (+ n) 1;
              e = grow k (* 2) 7;
              g = (fold (\\f v -> (+ v) . f) (\\v -> v) x) k;
              h = adder 3 k;
              i = chosen 1 2;
              where chosen = if k > 2 then let m = x[0] in (\\u v -> u * m + v) else max;
            """)
        .agrees("{\"x\": [3, 1, 4], \"k\": 2}", "{\"x\": [3, 1, 4], \"k\": 5}");
  }

  @Test
  void tailCallsUseNoStack() {
    Trial trial =
        new Trial(
            """
            down k a b = if k == 0 then a - b else down (k - 1) b (a + 1);
            ping k = k == 0 or (if k mod 5 == 0 then ping (k - 1) else pong (k - 1));
            pong k = k != 0 and (if k mod 3 == 0 then pong (k - 1) else ping (k - 1));
            count k next = if k == 0 then next 0 else count (k - 1) (\\v -> next (v + 1));
            p (in k : Int, out a : Int, b : Bool, c : Int)
              a = down k 0 0;
              b = ping k;
              c = count (k div 4) (\\v -> v);
            """);
    trial.agrees("{\"k\": 1001}");
    assertThat(trial.attempt(trial.inputs("{\"k\": 4100000}"), 1)).isPresent();
  }

  @Test
  void recursionTakesArraysAndViews() {
    new Trial(
            """
            quick x = if length x < 2 then length x else
              let p = x[0] in 2 * quick (filter (< p) x) + quick (filter (> p) x) + p;
            p (in x : Array n Int, out a : Int, b : Array n Int, c : Array k Int)
              a = quick x;
              back = reverse x;
              sum i = if i < 0 then 0 else back[i] + sum (i - 1);
              b = map sum (iota n);
              shrink y = if length y < 3 then y else shrink (slice (1, length y) (reverse y));
              c = shrink x;
            """)
        .agrees("{\"x\": [5, 3, 9, 1, 7, 4]}", "{\"x\": []}");
  }

  @Test
  void deepRecursionGetsALargeStackAndEndlessRecursionAnError() {
    Trial trial =
        new Trial(
            "sum k = if k == 0 then 0 else k + sum (k - 1);\np (in k : Int, out r : Int) r = sum k;");
    assertThat(trial.output("{\"k\": 900000}")).isEqualTo("405000450000");
    assertThatThrownBy(() -> trial.output("{\"k\": -1}"))
        .hasMessageContainingAll("1:1", "too deep");
  }

  @Test
  void whereValuesAreComputedOnlyWhenNeeded() {
    new Trial(
            """
            p (in x : Array n Int, k : Int, out y : Array n Int, r : Int)
              y = map (\\v -> if v > 5 then table[v] + first else v) x;
              r = if k > 0 then endless else if k < -1 then circular else if n > 0 then first else 0;
              where
                first = x[0];
                table = map (\\i -> 100 div (i + k + 1)) (iota 10);
                endless = loopwhile (\\v -> v != k) (\\v -> (v + 2) mod 8) 0;
                circular = other + 1;
                other = circular * 2;
            """)
        .agrees("{\"x\": [], \"k\": 0}", "{\"x\": [1, 2], \"k\": -1}", "{\"x\": [7, 9], \"k\": 4}")
        .failsAlike("{\"x\": [1, 7], \"k\": -1}", "division by zero")
        .failsAlike("{\"x\": [], \"k\": -2}", "in terms of itself");
  }

  @Test
  void aLazyValueIsSharedByParallelElements() {
    new Trial(
            """
            p (in n : Int, out r : Int)
              r = reduce (+) (map (\\i -> if i mod 3 == 0 then sums[i] else 1) (iota n));
              where sums = scanL (+) (iota n);
            """)
        .agreesInOrder("{\"n\": 400001}");
  }

  @Test
  void aCalledProgramChecksItsHeader() {
    new Trial(
            """
            gaps (in v : Array (k + 1) Int, out d : Array k Int, big : Array j Int)
              d = slice (1, k + 1) v - slice (0, k) v;
              big = filter (> 1) d;
            p (in x : Array n Int, out r : Array n Int)
              r = map (\\i -> length (snd (gaps (slice (0, x[i]) x)))) (iota n);
            """)
        .agrees("{\"x\": [1, 4, 2, 4]}")
        .failsAlike("{\"x\": [1, 0]}", "header declares");
  }

  @Test
  void anExternFunctionCannotRun() {
    Trial trial = new Trial("extern f : Int -> Int;\np (in k : Int, out r : Int) r = f k;");
    assertThatThrownBy(() -> trial.output("{\"k\": 1}")).hasMessageContaining("`f` is extern");
  }
}
