package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Scans, totals that do not commute and filters, at sizes that leave every kind of remainder. */
class StretchesTest {
  private static final String[] SIZES = {
    "{\"n\": 1}", "{\"n\": 511}", "{\"n\": 2503}", "{\"n\": 4096}", "{\"n\": 70001}"
  };

  private static Trial inStretches(String text) {
    Trial trial = new Trial(text);
    assertThat(trial.executable.source()).contains("Shuffles.");
    return trial;
  }

  @Test
  void scansKeepTheirOrderInBothDirections() {
    inStretches(
            """
            after (a, b) (c, d) = (a * c, b * c + d);
            p (in n : Int, out l, r, s : Array n (Word, Word), t : Array n Real, u : Array n Bool)
              x = map (\\i -> (word (2 * i + 1), word (i * i))) (iota n);
              l = scanL after x;
              r = scanR after (delay (map# (\\i (a, b) -> (a, b + word (length x - i))) x));
              s = scanFrom after (3, 5) x;
              t = map# (\\i v -> v / real (i + 1)) (delay (scanL (+) (map (\\i -> real (i mod 7)) (iota n))));
              u = scanL (!=) (map (\\i -> i mod 3 == 0) (iota n));
            """)
        .agreesInOrder(SIZES);
  }

  @Test
  void totalsThatDoNotCommuteSeeEachElementOnceAndInOrder() {
    inStretches(
            """
            after (a, b) (c, d) = (a * c, b * c + d);
            p (in n : Int, out all, some : (Word, Word), last, peak : Int)
              x = map (\\i -> (word (2 * i + 1), word (i * i))) (iota n);
              all = reduce after x;
              some = fold after (1, 7) (delay (filter (\\(a, _) -> a > 900 and a mod 8 != 3) x));
              last = reduce (\\a b -> if b mod 1000 == 0 then b else a) (1000 * iota n);
              peak = reduce max (delay (scanL (+) (map (\\i -> (i * 7919) mod 2003 - 1001) (iota n))));
            """)
        .agreesInOrder(SIZES);
  }

  @Test
  void longStepsRunInALoop() {
    inStretches(
            """
            mix v = let a = bxor v (shr v 7) * 31 in let b = bxor a (shr a 9) * 33 in bxor b (shl b 5) + 1;
            p (in n : Int, out l, r : Array n (Word, Real))
              x = map word (iota n);
              l = map (\\v -> (mix (mix (mix (mix v))), real (band v 255))) (delay (scanL (+) x));
              r = map# (\\i v -> (mix (mix (mix (mix v))), real i)) (delay (scanR (+) x));
            """)
        .agreesInOrder(SIZES);
  }

  @Test
  void anOverflowInOneLaneIsFound() {
    inStretches(
            """
            p (in at, v : Int, out y : Array 5000 Int)
              y = scanL (+) (map (\\i -> if i == at then v else 1) (iota 5000));
            """)
        .agrees("{\"at\": 2777, \"v\": 9223372036854770000}")
        .failsAlike("{\"at\": 2777, \"v\": 9223372036854772000}", "overflow");
  }

  @Test
  void aFilterKeepsJustItsOwn() {
    new Trial(
            """
            p (in n, k : Int, out few : Array a (Int, Real), most : Array b Int, none : Array c Bool)
              few = filter (\\(i, _) -> i mod k == 0) (delay (map (\\i -> (i, real i / 2)) (iota n)));
              most = filter (\\i -> i mod k != k - 1) (iota n);
              none = filter (\\b -> b) (map (< 0) (iota n));
            """)
        .agreesInOrder(
            "{\"n\": 0, \"k\": 2}",
            "{\"n\": 5, \"k\": 1}",
            "{\"n\": 200003, \"k\": 3}",
            "{\"n\": 200003, \"k\": 90001}");
  }
}
