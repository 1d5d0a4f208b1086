package fan.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Programs that would not fit in one JVM method, or would never finish inlining. */
class LongProgramsTest {
  private static String repeat(int count, String separator, IntFunction<String> piece) {
    return IntStream.rangeClosed(1, count).mapToObj(piece).collect(joining(separator));
  }

  @Test
  void manyEquationsThatAllStayLive() {
    new Trial(
            "p (in x0 : Array n Int, s0 : Int, out r : Int)\n"
                + repeat(40, "", i -> "x%d = map (+ %1$d) x%d;\n".formatted(i, i - 1))
                + repeat(
                    2500,
                    "",
                    i -> "s%d = (s%d * 3 + x%d[0]) mod 1009;\n".formatted(i, i - 1, i % 40))
                + ("r = reduce (+) [" + repeat(2500, ", ", i -> "s" + i) + "];"))
        .agrees("{\"x0\": [1, 2], \"s0\": 5}");
  }

  @Test
  void aHugeElementFunctionThatReadsManyValues() {
    new Trial(
            "p (in k : Int, out y : Array 3000 Int)\n"
                + repeat(150, "", i -> "c%d = k * %1$d;\n".formatted(i))
                + "y = map (\\v0 -> "
                + repeat(
                    600,
                    "",
                    i -> "let v%d = (v%d * 5 + c%d) mod 997 in\n".formatted(i, i - 1, i % 150 + 1))
                + "v600) (iota 3000);")
        .agreesInOrder("{\"k\": 3}");
  }

  @Test
  void aTailCallAfterALongChainOfBranches() {
    Trial trial =
        new Trial(
            "f k a = if k <= 0 then a else "
                + repeat(
                    150,
                    "",
                    i -> "if k mod 151 == %d then f (k - 1) (a + %1$d) else\n".formatted(i))
                + "f (k - 1) a;\np (in k : Int, out r : Int) r = f k 0;");
    trial.agrees("{\"k\": 400}");
    assertThat(trial.attempt(trial.inputs("{\"k\": 1500000}"), 1)).isPresent();
  }

  @Test
  void aChainOfViewsThatEachReadTheLastThreeTimes() {
    new Trial(
            "p (in x0 : Array n Int, out r : Int)\n"
                + repeat(
                    30,
                    "",
                    i ->
                        "x%d = rearrange (\\j -> (x%d[j] + x%2$d[0]) mod n) x%2$d;\n"
                            .formatted(i, i - 1))
                + "r = reduce (+) x30;")
        .agrees("{\"x0\": [1, 2, 3, 7]}");
  }

  @Test
  void functionsThatDoubleAtEachLevel() {
    new Trial(
            "f0 x = x + 1;\ntwice f = f . f;\n"
                + repeat(
                    40,
                    "",
                    i ->
                        "f%d x = if x > %1$d then f%d x else f%2$d (f%2$d (x + 50));\n"
                            .formatted(i, i - 1))
                + "p (in k : Int, out a, b : Int) a = f40 k; b = twice twice twice twice f0 k;")
        .agrees("{\"k\": 3}");
  }
}
