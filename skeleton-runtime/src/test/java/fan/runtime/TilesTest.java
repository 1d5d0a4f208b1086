package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Grids of bits, several grids tiled in time, and matrices in panels. */
class TilesTest {
  @Test
  void aLaterRunWritesOverNoOutputOfAnEarlierOne() {
    Trial trial =
        new Trial(
            """
            p (in n, k : Int, out a : Array n Int, b : Array (n - 1) Int, c : Array n Int)
              x = map (+ k) (iota n);
              y = map (* 2) x;
              z = map (* 3) x;
              a = if k > 0 then y else z;
              b = slice 1 n (map (+ 1) y);
              c = map (+) (pair (reverse x, scanL (+) x));
            """);
    for (int n : List.of(2000, 140_000)) {
      String inputs = "{\"n\": " + n + ", \"k\": %d}";
      List<Data> first = trial.attempt(trial.inputs(inputs.formatted(1)), 2).orElseThrow();
      List<long[]> saved = first.stream().map(each -> elements(each).clone()).toList();
      trial.agrees(inputs.formatted(-5), inputs.formatted(9));
      assertThat(first).map(TilesTest::elements).containsExactlyElementsOf(saved);
    }
  }

  private static long[] elements(Data array) {
    return (long[]) array.leaves().getFirst().elements();
  }

  private static String sizes(int n, int m, int k) {
    return "{\"n\": %d, \"m\": %d, \"k\": %d}".formatted(n, m, k);
  }

  private static Trial automaton(String windows, String rule) {
    return new Trial(
        """
        p (in n, m, k : Int, out v : Array (n, m) Bool)
          w = map (\\(i, j) -> (i * i * 31 + j * j * 17 + i * j) mod 11 < 4) (iota (n, m));
          beyond = k == 3;
          v = loopfor (1, k, 1) (\\g -> map (\\(c, me) -> %s) (pair (%s g, g))) w;
        """
            .formatted(rule, windows));
  }

  @Test
  void randomAutomataRunOnBits() {
    Random random = new Random(1);
    for (String edge : List.of("part", "partClamp", "partFill True", "partFill beyond")) {
      List<Integer> reach = random.ints(4, 0, 3).boxed().toList();
      String sum =
          IntStream.range(0, 6)
              .mapToObj(_ ->
                  "%s %d * int c[%d, %d]"
                      .formatted(
                          random.nextBoolean() ? "+" : "-",
                          1 + random.nextInt(3),
                          random.nextInt(reach.get(0) + reach.get(1) + 1),
                          random.nextInt(reach.get(2) + reach.get(3) + 1)))
              .collect(Collectors.joining(" ", "0 ", ""));
      String rule =
          "let s = %s in (if me then s <= 1 else s == 2 or s + 1 < 0) != (reduce (+) (map int c) > 3)"
              .formatted(sum);
      Trial trial = automaton(edge + " ((%d, %d), (%d, %d))".formatted(reach.toArray()), rule);
      assertThat(trial.executable.source()).as(rule).contains(".toLong()");
      trial.agreesInOrder(
          sizes(5, 70, 2),
          sizes(32, 32, 3),
          sizes(41, 127, 4),
          sizes(99, 128, 2),
          sizes(701, 1301, 3));
    }
  }

  @Test
  void anAutomatonThatBitsCannotDoRunsAsUsual() {
    automaton("part ((1, 1), (1, 1))", "reduce (+) (map int c) mod k == int me")
        .agreesInOrder(sizes(40, 77, 3));
    automaton("part ((1, 1), (1, 1))", "c[int me * k, 0]")
        .agreesInOrder(sizes(40, 77, 2))
        .failsAlike(sizes(40, 77, 3), "out of range");
  }

  @Test
  void severalGridsAreTiledInTimeTogether() {
    new Trial(
            """
            around = part ((1, 1), (1, 1));
            p (in n, m, k : Int, out a, b, c, d : Array (n, m) Word)
              w = map (\\(i, j) -> word (i * 1009 + j * j)) (iota (n, m));
              (a, b) = loopfor (1, k, 1) (\\(u, old) -> (map (\\(x, o) -> x[0, 1] + 3 * x[2, 0] - o) (pair (around u, old)), u)) (w, 2 * w);
              (c, d) = loopfor (1, k, 1) step (w, w + 1);
              where
                step (u, v) =
                  let t = map (\\(x, y) -> (x[1, 2] + y[0, 0], y[2, 1] * 5 + x[1, 1])) (pair (around u, partClamp ((1, 1), (1, 1)) v))
                  in (proj2 t, proj1 t);
            """)
        .agreesInOrder(sizes(3, 4, 2), sizes(301, 203, 11));
  }

  @Test
  void oneDimensionIsTiledInTimeWithEveryKindOfEdge() {
    new Trial(
            """
            p (in n, m, k : Int, out a, b, c : Array n Word, d : Array n Bool)
              w = map (\\i -> word (i * i + m)) (iota n);
              a = loopfor (1, k, 1) (\\g -> map (\\(x, v) -> x[0] + 3 * x[2] + 5 * x[3] + v) (pair (part (2, 1) g, w))) w;
              (b, c) = loopfor (1, k, 1) (\\(u, old) -> (map# (\\i (x, y) -> x[0] + 7 * y[2] + x[1] * word i) (pair (partClamp (1, 0) u, partFill 9 (0, 2) old)), u)) (w, w + 1);
              d = loopfor (1, k, 1) (\\g -> map (\\x -> x[0] != (x[1] or x[2])) (part (1, 1) g)) (map (\\v -> v mod 7 == 1) w);
            """)
        .agreesInOrder(sizes(2, 1, 3), sizes(90_001, 2, 37), sizes(700_417, 0, 2));
  }

  @Test
  void panelsHoldMatricesOfAnyWidth() {
    new Trial(
            """
            p (in n, m, k : Int, out c : Array n (Array m Word), near : Array n (Word, Int))
              a = rows (map (\\(i, j) -> word (i * 7 + j * j)) (iota (n, k)));
              b = map (\\(i, j) -> word (i * j + 3 * j)) (iota (k, m));
              points = rows (map (\\(i, j) -> word ((i * 37 + j) mod 101)) (iota (m, k)));
              c = map (\\u -> map (\\v -> reduce (+) (u * v)) (rows (transpose b))) a;
              near = map (\\u -> reduce min (map# (\\j v -> (reduce (+) ((u - v) * (u - v)), j)) points)) a;
            """)
        .agreesInOrder(
            sizes(9, 3, 400),
            sizes(42, 45, 50),
            sizes(13, 8, 90),
            sizes(50, 29, 7),
            sizes(23, 101, 3001));
  }
}
