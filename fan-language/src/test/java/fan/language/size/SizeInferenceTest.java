package fan.language.size;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.tree.Binder;
import fan.language.tree.Program;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeInferenceTest {
  private static final String CONTEXT =
      """
      tail v = slice (1, length v) v;
      sumIfAlike a b = if length a == length b then a + b else a;
      shrink v = if length v > 2 then shrink (tail v) else v;
      pad (in v : Array (s + 1) Int, out w : Array (2 * s) Int)
        w = iota (2 * s);
      p (in x : Array n Int, g : Array (n, m) Int, k : Int, out r : Int)
        y = EXPRESSION;
        r = 1;
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tail (tail x)                          | Array (n - 2) Int
          map (reduce (+)) (rows (transpose g))  | Array m Int
          join (rows g)                          | Array (n * m) Int
          split k x                              | Array k (Array (n div k) Int)
          part ((1, 1), (0, k)) g                | Array (n, m) (Array (3, k + 1) Int)
          histogram (+) 0 (2 * k) (pair (x, x))  | Array (2 * k) Int
          reduce (+) (copy k x)                  | Array n Int
          loopfor (1, k, 1) reverse x            | Array n Int
          loopfor (1, k, 1) tail x               | Array _ Int
          filter (> 0) x                         | Array _ Int
          if k > 0 then x else iota n            | Array n Int
          pad x                                  | Array (2 * n - 2) Int
          sumIfAlike x (tail x)                  | Array n Int
          shrink x + x                           | Array _ Int
          filter (> 0) x + tail (filter (< 0) x) | Array _ Int
          proj1 (loopwhile (\\(v, i) -> i < 3) (\\(v, i) -> (if k > i then v else iota i + x, i + 1)) (x, n + 1)) | Array _ Int
          """)
  void infers(String expression, String shape) {
    Program program = Checker.program(CONTEXT.replace("EXPRESSION", expression));
    Binder y = program.body().bindings().getFirst().pattern().binders().getFirst();
    assertThat(SizeInference.of(program).shapeOf(y).orElseThrow().describe(y.type()))
        .isEqualTo(shape);
  }
}
