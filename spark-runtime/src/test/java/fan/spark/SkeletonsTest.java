package fan.spark;

import static fan.spark.LocalSpark.assertAgrees;
import static fan.spark.LocalSpark.assertDistributed;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.source.Diagnostic;
import fan.language.tree.Program;
import fan.runtime.Executable;
import fan.runtime.Slabs;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SkeletonsTest {
  private static final String[] LISTS = {
    "{\"x\": [3, -1, 4, 1, -5, 9, 2, -6, 5, 3, 5]}",
    "{\"x\": [-1, -2, -3, -4, 7, 8]}",
    "{\"x\": [2]}",
    "{\"x\": []}"
  };

  @Test
  void operatorsThatDoNotCommuteKeepTheirOrder() {
    assertDistributed(
        """
        p (in x : Array n Int, out l, r : Array n (Int, Int), t : (Int, Int), h : Array 2 (Int, Int))
          f = pair (x, iota n);
          l = scanL after f;
          r = scanR after f;
          t = fold after (2, 1) f;
          h = histogram after (2, 1) 2 (map (\\(v, i) -> (i mod 2, (v, i))) f);
          where
            after (a, b) (c, d) = (a * c, b * c + d);
        """,
        LISTS);
  }

  @Test
  void stagesAfterAFilterSeeOnlyWhatItKeeps() {
    assertDistributed(
        """
        p (in x : Array n Int, out s : Array k Int, last, sum : Int, numbered : Array k Int)
          s = scanL (+) (delay (scanL (\\a b -> a) (delay (filter (> 0) x))));
          last = fold (\\a b -> b) 99 (delay (filter (> 0) x));
          sum = fold (+) 1 (delay (map (* 2) (delay (filter (< 0) x))));
          numbered = map# (\\i (a, b) -> i * a + b) (pair (s, reverse (filter (> 0) x)));
        """,
        LISTS);
  }

  @Test
  void halosWrapClampAndFill() {
    assertDistributed(
        """
        p (in x : Array n Int, r : Int, out a, b, c : Array n Int)
          a = map weigh (part (r, 1) x);
          b = map weigh (partClamp (1, r) x);
          c = map (\\(v, w) -> v + weigh w) (pair (x, partFill 7 (r, r) (x * 2)));
          where
            weigh w = reduce (+) (map# (\\i v -> (i + 1) * v) w);
        """,
        LISTS[0].replace("}", ", \"r\": 2}"),
        LISTS[0].replace("}", ", \"r\": 5}"),
        LISTS[1].replace("}", ", \"r\": 20}"),
        LISTS[3].replace("}", ", \"r\": 1}"));
  }

  @Test
  void rowsMoveBetweenBlocks() {
    assertDistributed(
        """
        p (in x : Array n Int, out both : Array k Int, sums : Array 2 Int, g : Array (2, n) Int, one : Int)
          both = slice (1, 2 * n) (x ++ reverse x);
          halves = split 2 (x ++ x * 2);
          sums = map (reduce (+)) halves;
          g = map# (\\(i, j) v -> 100 * i + j * v) (grid halves);
          one = (join halves)[n] + g[1, n - 1];
        """,
        LISTS[0],
        LISTS[2]);
  }

  @Test
  void anOperatorThatIsNotAssociativeGoesFromBlockToBlock() {
    SparkRunner runner =
        assertAgrees(
            """
            p (in x : Array n Int, out l, r : Array n Int, t : Int)
              l = scanL (-) x;
              r = scanR (-) x;
              t = reduce (\\a b -> 2 * a + b) x;
            """,
            LISTS);

    assertThat(runner.repeats).as("only the empty list is repeated").isOne();
    assertThat(runner.notes()).extracting(note -> note.span().line()).containsExactly(2, 3, 4);
  }

  @Test
  void blocksThatAreLargeEnoughForLanesAgreeWithOneProcess() {
    Program program =
        Checker.program(
            """
            p (in x : Array n Int, g : Array (a, b) Int, out l, r, w, c : Array n Int, h : Array 5 (Int, Int),
               kept : Array k Int, s, t : Array (a, b) Int)
              l = proj1 (scanL best (pair (x, x)));
              r = proj1 (scanR best (pair (x, x)));
              w = map# (\\i v -> i + v[0] - 2 * v[3]) (part (2, 1) x);
              c = map (\\v -> v[0] - 2 * v[3]) (partClamp (1, 2) x);
              h = histogram best (0, 0) 5 (map (\\v -> (v mod 5, (v, v))) x);
              kept = scanL (+) (delay (filter (> 0) x));
              s = map (\\v -> v[0, 0] - v[2, 1] + 3 * v[1, 2]) (part ((1, 1), (1, 1)) g);
              t = map (\\((i, j), v) -> i * v - j) (pair (iota (a, b), scanR (+) g));
              where
                best (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
            """);
    Random random = new Random(5);
    List<Data> inputs =
        List.of(
            Data.of(random.longs(300_007, -99, 100).toArray()),
            Data.of(random.longs(301 * 409, -99, 100).toArray()).asGrid(301, 409));
    SparkRunner runner = LocalSpark.runner(program);

    List<Data> found = runner.run(inputs, 1);

    assertThat(elements(found))
        .isDeepEqualTo(
            elements(Executable.compile(program, program, LocalSpark.LAWS).run(inputs, 2)));
    assertThat(runner.repeats).isZero();
    assertThat(runner.notes()).isEmpty();
  }

  private static long[][] elements(List<Data> values) {
    return Slabs.of(values).stream().map(slab -> (long[]) slab.elements()).toArray(long[][]::new);
  }

  @Test
  void anErrorNamesItsElementInTheWholeArray() {
    assertAgrees(
        "p (in x : Array n Int, out y : Array n Int)\n y = map (\\v -> 100 div (v - 5)) x;",
        LISTS[0]);
  }

  @Test
  void whatRunsOnTheDriverIsNamedBeforehand() {
    SparkRunner runner =
        assertAgrees(
            """
            p (in x : Array n Int, out y : Array n Int, few : Array 3 Int)
              y = map (+ 1) (sort (x * 2));
              few = sort (histogram (+) 0 3 (map (\\v -> (v mod 3, 1)) x));
            """,
            LISTS[0]);

    assertThat(runner.notes())
        .extracting(Diagnostic::render)
        .singleElement()
        .asString()
        .contains(":2:", "`sort` cannot be distributed");
  }
}
