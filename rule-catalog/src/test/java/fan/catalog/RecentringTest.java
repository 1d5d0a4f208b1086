package fan.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fan.language.check.Checker;
import fan.language.interpret.Interpreter;
import fan.language.tree.Program;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On this data a sum of squares less the square of a sum would have no right digit. */
class RecentringTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1e12 + real (i mod 7)",
        "if i == 0 then 0 else 1e9 + real (i mod 7)",
        "if i < 50 then -1e9 else 1e9 + real (i mod 3)",
        "1e12 + real i / 1000",
        "1e15 + 0.125"
      })
  void deviationsKeepTheirDigits(String element) {
    Program before =
        Checker.program(
            """
            p (out squares, products : Real)
              x = map (\\i -> %s) (iota 3200);
              y = reverse x;
              m = x[0] + reduce (+) (x - x[0]) / 3200;
              squares = reduce (+) (map (\\v -> (v - m) ^ 2) x);
              products = reduce (+) (map (\\(u, v) -> (u - m) * (v - m)) (pair (x, y)));
            """
                .formatted(element));
    Program after = Rewrites.run("recentre-squares\nrecentre-products", before).getLast().program();
    double[] expected = outputsOf(before);
    assertThat(outputsOf(after)).containsExactly(expected, within(1e-10 * expected[0]));
  }

  private static double[] outputsOf(Program program) {
    return Interpreter.run(program, List.of()).stream()
        .mapToDouble(each -> ((double[]) each.leaves().getFirst().elements())[0])
        .toArray();
  }
}
