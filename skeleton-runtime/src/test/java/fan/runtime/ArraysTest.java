package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ArraysTest {
  @Test
  void viewsComposeAndHideTheSizesInsideEmptyArrays() {
    new Trial(
            """
            p (in n, m : Int,
               out a : Array (c, d) Int, b : Array e (Array f (Int, Array 2 Int)), g : Array h Int,
                   w : Array (n, m) (Array (2, 4) Int), r : Array (m, n) Int)
              plane = map (\\(i, j) -> 10 * i + j) (iota (n, m));
              a = grid (transpose (transpose (rows plane)));
              b = transpose (reverse (rows (map (\\v -> (v, [v, -v])) plane)));
              g = join (transpose (rows plane));
              w = part ((1, 0), (1, 2)) plane;
              r = rearrange (\\(i, j) -> ((i + 1) mod m, n - 1 - j)) (transpose plane);
            """)
        .agrees(
            "{\"n\": 3, \"m\": 2}",
            "{\"n\": 0, \"m\": 2}",
            "{\"n\": 3, \"m\": 0}",
            "{\"n\": 40, \"m\": 77}")
        .failsAlike("{\"n\": -3, \"m\": 2}", "negative")
        .failsAlike("{\"n\": 100000, \"m\": 100000}", "too large");
  }

  @Test
  void sizesMayDependOnData() {
    new Trial(
            """
            p (in x : Array n Int, out sums : Array n Int, left : Array k Int, block : Array n (Array j Int))
              sums = map (\\v -> fold (+) 0 (slice (0, v) x)) x;
              left = loopwhile (\\y -> length y > 1) (\\y -> filter (> reduce min y) y) x;
              block = map (\\v -> filter (>= v div 3) (iota 4)) x;
            """)
        .agrees("{\"x\": [1, 2, 0]}", "{\"x\": []}")
        .failsAlike("{\"x\": [1, 2, 3]}", "one shape")
        .failsAlike("{\"x\": [1, 4, 3]}", "slice from 0 to 4");
  }

  @Test
  void operatorsMayBeOnArrays() {
    new Trial(
            """
            p (in n, m : Int, out total : Array m Int, running : Array n (Array m Int),
               bins : Array 3 (Array m Int), odd : Array k (Array m Int), longest : Array j Int)
              x = map (\\i -> map (\\c -> (i * 7 + c) mod 11) (iota m)) (iota n);
              total = reduce (+) x;
              running = scanR max x;
              bins = histogram (+) (copy m 1) 3 (map (\\r -> (r[0] mod 3, r)) x);
              odd = filter (\\r -> r[0] mod 2 == 1) x;
              longest = fold (\\best r -> if r[0] > length best then iota r[0] else best) [1] x;
            """)
        .agrees("{\"n\": 5, \"m\": 3}")
        .agreesInOrder("{\"n\": 3001, \"m\": 37}", "{\"n\": 3, \"m\": 70001}")
        .failsAlike("{\"n\": 0, \"m\": 3}", "empty array");
  }

  @Test
  void loopsReuseOnlyDeadBuffers() {
    new Trial(
            """
            p (in x : Array n Int, out a, b, c, d, e : Array n Int)
              (a, b) = loopfor (1, 9, 1) (\\(u, v) -> (v, u + v)) (x, x);
              (c, d) = loopfor (1, 9, 1) (\\(u, v) -> let t = map (+ 1) (reverse u) in (t + v, v)) (x, a);
              e = fst (looprepeat (\\(u, _) -> u[0] > 99) (\\(u, v) -> let w = u + reverse v in (w, w)) (x, x)) + x;
            """)
        .agrees("{\"x\": [1, 2, 5]}");
  }

  @Test
  void aLoopThatSettlesReusesOnlyDeadBuffers() {
    new Trial(
            """
            p (in x : Array n Int, k : Int, out a, b, c, d, e, f : Array n Int)
              a = loopfor (1, 9, 1) (\\u -> if u[0] > k then u else u + reverse u) x;
              (b, c) = loopfor (1, 9, 1) (\\(u, v) -> if u[0] <= k then (u + v, v) else (u, v)) (x, a);
              d = loopfor# (1, 9, 1) (\\i u -> if i < 3 then u else map (+ i) (reverse u)) x;
              e = loopfor (1, 9, 1) (\\u -> let t = map (+ 1) u in if t[0] > k then u else t) x;
              f = x + a + loopfor (1, 9, 1) (\\u -> if u[0] > k then u else if u[0] < 2 then a else u + x) x;
            """)
        .agrees(
            "{\"x\": [1, 2, 5], \"k\": 0}",
            "{\"x\": [1, 2, 5], \"k\": 20}",
            "{\"x\": [1, 2, 5], \"k\": 9999}");
  }

  @Test
  void aLoopThatSettlesGivesUpItsOldState() {
    String text =
        """
        p (in x : Array n Int, out a : Array n Int)
          a = loopfor (1, 9, 1) (\\u -> if u[0] > 99 then u else map (+ 1) u) x;
        """;
    assertThat(new Trial(text).executable.source()).contains("w.recycle(");
  }

  @Test
  void anErrorNamesItsElements() {
    new Trial(
            """
            p (in a : Array (n, m) Int, k : Int, out b : Array (n, m) Int, c : Array 2 Int)
              b = map (\\v -> reduce (+) (scanR (div) [k, v, 1, 1])) a;
              c = histogram (+) 0 2 (pair (a, a));
            """)
        .failsAlike("{\"a\": [[1, 1], [0, 1]], \"k\": 1}", "at element (1, 0) here")
        .failsAlike("{\"a\": [[1, 1], [0, 1]], \"k\": 1}", "at element 0 here")
        .failsAlike("{\"a\": [[1, 2], [1, 1]], \"k\": 1}", "at element (0, 1) here");
  }

  @Test
  void sortOrdersEveryType() {
    new Trial(
            """
            p (in x : Array n Real, w : Array n Word,
               out a : Array n Real, b : Array n Word, c : Array n (Bool, (Word, Real)))
              a = sort x;
              b = sort w;
              c = sort (pair (map (> 0) x, pair (w, x)));
            """)
        .agrees(
            "{\"x\": [2, \"NaN\", -1, 3, 0.5], \"w\": [7, 18446744073709551615, 0, 7, 9223372036854775808]}");
  }

  @Test
  void delayedArraysGiveTheSameAnswersToEveryReader() {
    new Trial(
            """
            p (in n : Int, out a, b, c, d, e : Int, f : Array k Int, g : Array n Int, h : Array j Int)
              x = delay (map (\\i -> (i * 7919) mod 2003 - 1001) (iota n));
              sums = delay (scanL (+) x);
              kept = delay (filter (> 0) sums);
              a = fold max 0 (delay (map (*) (pair (x, sums))));
              b = fold (+) (length sums) (proj2 (pair (kept, kept)));
              c = fold (+) 0 (map# (*) (delay (filter (< 0) x)));
              d = fold (-) 0 (delay (scanR (+) x));
              e = fold (+) 0 (map (\\w -> w[0] - w[2]) (part (1, 1) (delay (map abs (iota n)))));
              f = filter (\\v -> v mod 2 == 0) (delay (scanL max kept));
              g = map (-) (pair (delay (scanR min x), x));
              h = scanR (+) (delay (filter (> 990) x));
            """)
        .agrees("{\"n\": 0}", "{\"n\": 1}", "{\"n\": 300}")
        .agreesInOrder("{\"n\": 150001}");
  }

  @Test
  void anErrorThatNobodyReadsIsStillAnError() {
    new Trial(
            """
            p (in x : Array n Int, k : Int, out r : Int)
              unread = 7 div (k - 1);
              late = delay (map (\\v -> (v, 6 div v)) x);
              shifted = rearrange (+ (k div 5)) x;
              ragged = delay (map (\\v -> iota (v div 9)) x);
              r = if k == 2 then reduce (+) (proj1 late) else 0;
            """)
        .agrees("{\"x\": [1, 2], \"k\": 2}")
        .failsAlike("{\"x\": [1], \"k\": 1}", "division by zero")
        .failsAlike("{\"x\": [0], \"k\": 2}", "division by zero")
        .failsAlike("{\"x\": [0], \"k\": 3}", "division by zero")
        .failsAlike("{\"x\": [1], \"k\": 5}", "out of range")
        .failsAlike("{\"x\": [1, 9], \"k\": 3}", "one shape");
  }
}
