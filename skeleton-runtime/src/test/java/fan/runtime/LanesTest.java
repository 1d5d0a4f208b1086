package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class LanesTest {
  private static Trial inLanes(String text) {
    Trial trial = new Trial(text);
    assertThat(trial.usesLanes()).isTrue();
    return trial;
  }

  @Test
  void arithmeticAgreesWithScalarCode() {
    inLanes(
            """
            p (in n, scale : Int, out a, b : Array n Int, c : Array n Real, d : Array n Word, e : Array n Bool)
              x = map (\\i -> ((i * 7919) mod 2003 - 1001) * scale) (iota n);
              a = map# (\\i v -> if v != 0 then 5000 div v + v mod (i - n) else abs (i - 9) * (v + 3)) x;
              b = map (\\v -> let r = real (v mod 999 - 500) / 4 in floor r + 3 * ceil r + 9 * round r + int r) x;
              d = map (\\v -> bxor (shr (word v * 0x9E3779B97F4A7C15) (v mod 64)) (max (word v) 77)) x;
              c = map (\\(w, v) -> real w + real v) (pair (d, x));
              e = map (\\(v, r) -> (v < 0) == (r > 1e9) or v == 1) (pair (x, c));
            """)
        .agreesInOrder(
            "{\"n\": 4003, \"scale\": 1}",
            "{\"n\": 150001, \"scale\": 3}",
            "{\"n\": 4003, \"scale\": 4000000000000001}");
  }

  @Test
  void everyOverflowIsFound() {
    Trial trial =
        inLanes(
            """
            p (in at, a, b, c, d, e : Int, out y : Array 5000 Int)
              y = map (\\i -> let v = int (i == at) in (v * a + v * b) - v * c + (v * d) * (v * e)) (iota 5000);
            """);
    String inputs = "{\"at\": 2501, \"a\": %s, \"b\": %s, \"c\": %s, \"d\": %s, \"e\": %s}";
    trial
        .agrees(
            inputs.formatted(Long.MAX_VALUE, -1, -1, 0, 0),
            inputs.formatted(0, 0, 0, -(1L << 32), 1L << 31))
        .failsAlike(inputs.formatted(Long.MAX_VALUE, 1, 0, 0, 0), "overflow")
        .failsAlike(inputs.formatted(0, 0, Long.MIN_VALUE, 0, 0), "overflow")
        .failsAlike(inputs.formatted(0, 0, 0, 1L << 32, 1L << 31), "overflow");
  }

  @Test
  void lanesThatTakeDifferentWaysAreKeptApart() {
    inLanes(
            """
            collatz (v, k) = (if v mod 2 == 0 then v div 2 else 3 * v + 1, k + 1);
            p (in n, k : Int, out a, b, c : Array n Int, d : Int)
              a = map (\\i -> if i > 0 then snd (loopwhile (\\(v, _) -> v != 1) collatz (i, 0)) else 0) (iota n);
              b = map (\\i -> loopfor (0, i mod 5, 2) (+ i) (looprepeat (> 9) (+ 4) (i mod 13))) (iota n);
              c = map# (\\i v -> if i + k < n and a[i + k] > v then 1 else if v < 0 then loopwhile (>= 0) abs k else 2) a;
              d = reduce (+) (delay (filter (> 20) a));
            """)
        .agrees("{\"n\": 2003, \"k\": 3}")
        .failsAlike("{\"n\": 2003, \"k\": -1}", "out of range");
  }

  @Test
  void aFinishedLaneKeepsItsResultAndCannotFail() {
    inLanes(
            """
            p (in n, top : Int, out a, b : Array n Int, c : Array n Real, d : Array n Bool)
              table = map (\\k -> k * k) (iota 20);
              a = map (\\i -> loopwhile (< top) (\\v -> v * v + 2) (i mod 50 * (i mod 3))) (iota n);
              b = map (\\i -> snd (loopwhile (\\(k, s) -> k < 20 and s < i) (\\(k, s) -> (k + 1, s + table[k])) (0, 0))) (iota n);
              c = map (\\i -> looprepeat (< 1) log (real i + 2)) (iota n);
              d = map (\\i -> snd (loopwhile (\\(v, _) -> v > 0) (\\(v, odd) -> (v div 2, not odd)) (i, False))) (iota n);
            """)
        .agrees("{\"n\": 3001, \"top\": 1000000000}")
        .failsAlike("{\"n\": 3001, \"top\": 9000000000000000000}", "overflow");
  }

  @Test
  void aRoundedRealIsABinOnlyIfItIsInRange() {
    Trial trial =
        inLanes(
            """
            p (in odd : Real, out down, up : Array 4 Int)
              x = map (\\i -> if i == 7777 then odd else real (i mod 7) / 2) (iota 20000);
              down = histogram (+) 0 4 (delay (map (\\v -> (floor v, 1)) x));
              up = histogram (+) 0 4 (delay (map (\\v -> (ceil v, 1)) x));
            """);
    trial.agrees("{\"odd\": -0.0}", "{\"odd\": 1e-320}", "{\"odd\": 3}");
    for (String odd : List.of("-1e-320", "3.0000001", "4503599627370496", "-6755399441055744")) {
      trial.failsAlike("{\"odd\": " + odd + "}", "bin");
    }
    trial.failsAlike("{\"odd\": 1e300}", "Int");
  }

  @Test
  void aLongWindowOfSeriesIsALoopInLanes() {
    inLanes(
            """
            p (in n : Int, out y : Array n Real)
              y = map (\\w -> reduce (+) (map (\\v -> exp (1 / real (v + 1))) w)) (partClamp (8, 8) (iota n));
            """)
        .agrees("{\"n\": 5}", "{\"n\": 1003}");
  }

  @Test
  void theStagesOfAPipeRunInLanes() {
    inLanes(
            """
            p (in n, k : Int, out y : Array n Int)
              y = pipe (\\i -> (i * k, i mod 3 == 0), \\(v, third) -> if third then v else -v, (+ 1)) (iota n);
            """)
        .agreesInOrder("{\"n\": 40003, \"k\": 7}")
        .failsAlike("{\"n\": 40003, \"k\": 300000000000000}", "overflow");
  }

  @Test
  void reductionsCountEveryElementOnce() {
    inLanes(
            """
            best (a, i) (b, j) = if a > b or (a == b and i < j) then (a, i) else (b, j);
            p (in n : Int, out sum : Int, top : (Int, Int), lo : Real, all : Bool, each : Array 37 Real)
              x = map (\\i -> (i * 7919) mod 2003 - 1001) (iota n);
              sum = fold (+) 1000 x;
              top = reduce best (pair (x, iota n));
              lo = reduce min (map real x);
              all = reduce (and) (map (\\i -> i != n - 40) (iota n));
              each = map (\\k -> reduce (+) (map (\\v -> real (v * k)) x)) (iota 37);
            """)
        .agreesInOrder("{\"n\": 2999}", "{\"n\": 3008}", "{\"n\": 200003}");
  }

  @Test
  void stencilsWrapAtTheirEdges() {
    inLanes(
            """
            p (in n, m, r : Int, out life : Array (n, m) Bool, blur : Array (n, m) Real, wide : Array m Int)
              seed = map (\\(i, j) -> (i * i * 31 + j * j * 17 + i * j) mod 7 < 3) (iota (n, m));
              life = loopfor (1, 3, 1) (\\g -> map next (part ((1, 1), (1, 1)) g)) seed;
              blur = map (\\w -> reduce (+) w - w[0, 2]) (part ((0, 2), (2, 1)) (map (real . int) seed));
              wide = map (fold (\\a v -> (2 * a + v) mod 1009) 0) (part (r, 2) (map int (rows seed)[0]));
              where next c = let k = reduce (+) (map int c) in k == 3 or (k == 4 and c[1, 1]);
            """)
        .agrees("{\"n\": 1, \"m\": 1, \"r\": 5}", "{\"n\": 9, \"m\": 141, \"r\": 150}")
        .agreesInOrder("{\"n\": 301, \"m\": 533, \"r\": 9}", "{\"n\": 20000, \"m\": 2, \"r\": 0}");
  }

  @Test
  void aLoopOfStencilsDoesSeveralRoundsInASweep() {
    inLanes(
            """
            p (in n, m, k : Int, out a, b : Array (n, m) Int, c : Array (n, m) (Bool, Int))
              seed = map (\\(i, j) -> (i * i * 31 + j * j * 17 + i * j) mod 101) (iota (n, m));
              a = loopfor (1, k, 1) (\\g -> map# mix (pair (part ((2, 1), (1, 0)) g, seed))) seed;
              b = loopfor (0, k, 2) (\\g -> map sum (pair (partFill 7 ((0, 3), (0, 1)) g, g))) seed;
              c = loopfor (1, k, 1) (\\g -> map flip (partClamp ((1, 1), (1, 1)) g)) (pair (map (> 50) seed, seed));
              where
                mix (i, j) (w, s) = (w[0, 0] + 2 * w[1, 1] + 3 * w[3, 1] + s + i - j) mod 1024;
                sum (w, v) = (reduce (+) w + v) mod 512;
                flip w = (fst w[0, 1] != (snd w[2, 2] > 40), (snd w[2, 0] + int (fst w[0, 0])) mod 128);
            """)
        .agreesInOrder(
            "{\"n\": 499, \"m\": 103, \"k\": 23}",
            "{\"n\": 101, \"m\": 531, \"k\": 1}",
            "{\"n\": 101, \"m\": 531, \"k\": 0}");
  }

  @Test
  void nestedMapsShareTheirLoops() {
    inLanes(
            """
            p (in n, k, m : Int, out c : Array (n, m) Real)
              a = map (\\(i, j) -> real ((i * 3 + j) mod 7)) (iota (n, k));
              b = map (\\(i, j) -> real ((i + j * 5) mod 11)) (iota (k, m));
              c = grid (map (\\u -> map (\\v -> reduce (+) (u * v)) (rows (transpose b))) (rows a));
            """)
        .agreesInOrder(
            "{\"n\": 67, \"k\": 301, \"m\": 45}",
            "{\"n\": 3, \"k\": 50, \"m\": 1001}",
            "{\"n\": 1100, \"k\": 9, \"m\": 5}",
            "{\"n\": 131, \"k\": 257, \"m\": 263}");
  }

  @Test
  void scansChainTheirBlocks() {
    new Trial(
            """
            affine (a, b) (c, d) = (a * c, b * c + d);
            p (in n : Int, out y, z, w : Array n Real, last : (Real, Real), bins : Array 5 Real)
              x = map (\\i -> real (i mod 17) / 8) (iota n);
              steps = pair (map (\\v -> 1 - v / 1000) x, x);
              y = proj2 (scanL affine steps);
              z = proj2 (scanR affine steps);
              w = scanL (+) x;
              last = reduce affine steps;
              bins = histogram (+) 1 5 (delay (map (\\v -> (floor (v * 2), v)) (delay (filter (> 0.3) x))));
            """)
        .agrees("{\"n\": 1}", "{\"n\": 6}")
        .agreesInOrder("{\"n\": 16001}", "{\"n\": 200003}");
  }

  @Test
  void expAndLogAreWithinTwoUlps() {
    Trial trial =
        inLanes(
            """
            p (in n : Int, out x, e, l, m : Array n Real)
              x = map (\\i -> (real i / real n - 0.5) * 1520) (iota n);
              e = map exp x;
              l = map log e;
              m = map (\\v -> log (1 + v / 1000)) x;
            """);
    List<Data> outputs = trial.attempt(trial.inputs("{\"n\": 40001}"), 2).orElseThrow();
    assertClose(outputs.get(0), Math::exp, outputs.get(1), 2);
    assertClose(outputs.get(1), Math::log, outputs.get(2), 2);
    assertClose(outputs.get(0), v -> Math.log(1 + v / 1000), outputs.get(3), 2);
  }

  @Test
  void circularFunctionsAndTanhAreWithinFourUlps() {
    Trial trial =
        inLanes(
            """
            p (in n : Int, out x, s, c, t, h, a, b : Array n Real)
              x = map (\\i -> if i mod 5 == 0 then real (i - 100) * (pi / 2) else (real (i - n div 2) / 999) ^ (i mod 8)) (iota n);
              s = map sin x;
              c = map cos x;
              t = map tan x;
              h = map tanh x;
              a = map (\\v -> atan2 v (3 - v * v)) x;
              b = map (\\v -> atan2 (v * 0) (-(v * 0))) x;
            """);
    List<Data> outputs = trial.attempt(trial.inputs("{\"n\": 30001}"), 2).orElseThrow();
    List<DoubleUnaryOperator> functions =
        List.of(
            Math::sin,
            Math::cos,
            Math::tan,
            Math::tanh,
            v -> Math.atan2(v, 3 - v * v),
            v -> Math.atan2(v * 0, -(v * 0)));
    for (int i = 0; i < functions.size(); i++) {
      assertClose(outputs.getFirst(), functions.get(i), outputs.get(1 + i), 4);
    }
  }

  private static void assertClose(
      Data arguments, DoubleUnaryOperator function, Data results, double ulps) {
    double[] x = (double[]) arguments.leaves().getFirst().elements();
    double[] y = (double[]) results.leaves().getFirst().elements();
    for (int i = 0; i < x.length; i++) {
      double expected = function.applyAsDouble(x[i]);
      if (y[i] != expected) {
        assertThat(Math.abs(y[i] - expected) / Math.ulp(expected))
            .as("at %s", x[i])
            .isBetween(0.0, ulps);
      }
    }
  }
}
