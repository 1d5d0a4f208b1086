package fan.language.check;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.laws.Prover;
import fan.language.source.Diagnostic;
import fan.language.source.Source;
import fan.language.testing.Cases;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gives one error, in the right place, that says how to mend it. */
class ErrorsTest {
  private static final String HEADER =
      "p (in x : Array n Int, g : Array (n, m) Real, k : Int, out r : Int)\n";

  @Test
  void aTypeThatDoublesInEachLineIsRefused() {
    StringBuilder text = new StringBuilder("p (in t0 : Int, out r : Int)\n  r = t0;\n");
    for (int line = 1; line < 60; line++) {
      text.append("  t%d = (t%d, t%2$d);\n".formatted(line, line - 1));
    }
    assertThat(errors(text.toString())).singleElement().asString().contains("100,000 parts");
  }

  @TestFactory
  Stream<DynamicTest> rejectedCases() {
    return DynamicTest.stream(
        Cases.rejected().stream(),
        Object::toString,
        each -> {
          var expected = each.expectations().get(0);
          assertThat(errors(each.text()))
              .anySatisfy(error -> {
                assertThat(error.span().line()).isEqualTo(expected.get("line").asInt());
                assertThat(error.message())
                    .containsPattern("(?i)" + expected.get("error").asString());
              });
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          r = redcue (+) x;                          | redcue | did you mean `reduce`?
          r = sum x;                                 | sum | write `fold (+) 0 x`
          r = reduce (+) 0 x;                        | 0 | reads `reduce op x`
          r = length (map (- 1) x);                  | - 1 | `(- 1)` is a number
          r = if x > 0 then 1 else 0;                | x | use `map`
          r = floor g[0];                            | 0 | write `a[i, j]`
          r = if true then 1 else 0;                 | true | did you mean `True`?
          r = k / 2;                                 | / | or use `div`
          r = k + 1.5;                               | + | cannot take an Int and a Real
          r = floor (sqrt k);                        | k | convert with `real`
          r = reduce (+) g;                          | reduce (+) g | convert with `floor`
          r = if k then 1 else 0;                    | k | compare it
          r = if k > 0 then 1 else False;            | False | to agree with its `then`
          r = x [0];                                 | x | no space before `[`
          r = x[0, 1];                               | 0, 1 | `a[i][j]`
          r = k[0];                                  | k | needs an array
          r = max k;                                 | r | is an argument missing?
          r = abs k k;                               | k | takes 1 argument, but is given 2
          r = length g;                              | g | `rows` and `grid`
          r = length (map (+) x);                    | map | but the function takes 2
          r = length (filter (+ 1) x);               | + | a Bool is needed
          r = length (map sqrt x);                   | map | convert with `real`
          r = reduce abs x;                          | reduce | but the function takes 1
          r = length (pair (x, k));                  | pair | `copy n v`
          r = proj3 (1, 2);                          | proj3 | at least 3 components
          r = length (transpose x);                  | transpose | two-dimensional array
          r = length (sort (rows g));                | sort | cannot order arrays
          r = length [max, min];                     | max | no function
          r = (\\a a -> a) 1 2;                      | a | two parameters are named `a`
          r = 99999999999999999999;                  | 99999999999999999999 | does not fit
          (r, s) = k;                                | k | this pattern needs a tuple
          k = 1; r = k;                              | k | assigned once
          n = 1; r = n;                              | n | assigned once
          r = r + 1;                                 | r | only the equations after
          t = 1; r = w; where w = t;                 | t | only the equations after
          r = a; where a = b + 1; b = a;             | a | in terms of itself
          r = length (f []); where f v = if True then v else v + [v]; | + | nested without end
          r = 1; where unused v = v + nothing;       | nothing | not defined
          r = 1; where unused v = not (v + 1);       | + | a Bool is needed
          r = 1; where assume asociative max;        | asociative | did you mean `associative`?
          r = 1; where assume distributes max;       | distributes | `assume distributes f g;`
          r = 1; where f a b = a - b; assume commutative f; | assume commutative f | is false
          r = 1; where assume distributes (+) (*);   | assume distributes (+) (*) | is false
          r = length (x + slice (1, n) x);           | x + slice (1, n) x | sizes are n and n - 1
          r = length [[1, 2], [3]];                  | [[1, 2], [3]] | sizes 2 and 1
          """)
  void oneMistake(String body, String place, String advice) {
    assertThat(errors(HEADER + "  " + body))
        .first()
        .satisfies(error -> {
          assertThat(error.message()).contains(advice);
          assertThat(error.span().line()).isEqualTo(2);
          assertThat(error.span().text()).contains(place);
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p (in x : Array n Float, out r : Int) r = 1; | there is no type `Float`
          p (in x : Array n int, out r : Int) r = 1; | did you mean `Int`?
          p (in x : Array (a * b) Int, out r : Int) r = 1; | no array tells the size `a`
          p (in n : Real, x : Array n Int, out r : Int) r = 1; | named like an input that is a Real
          p (in x : Array (a, b, c) Int, out r : Int) r = 1; | one or two dimensions
          p (in x, x : Int, out r : Int) r = 1; | `x` has a meaning already
          p (in x : Int, out x : Int) r = 1; | rename this output
          p (out y : Array k Int) y = iota k; | only among the outputs
          p (in x : Array n Int, out y : Array (n + 1) Int) y = x; | declares the size n + 1
          q (in x : Array 3 Int, out r : Int) r = 1; p (out r : Int) r = q [1]; | declares the size 3
          f x = x; | there is no program here
          """)
  void aFaultyHeader(String text, String advice) {
    assertThat(errors(text.replace("; p (", ";\np (")))
        .singleElement()
        .extracting(Diagnostic::message)
        .asString()
        .contains(advice);
  }

  @Test
  void everyErrorInAFileIsReportedAndNoEcho() {
    List<Diagnostic> errors =
        errors(
            """
            unused v = v + missing;
            other (in a : Int, out b : Real)
              b = a;
            p (in x : Array n Int, out r, s : Int)
              a = mapp (+ 1) x;
              b = (1 +;
              c = x + slice (1, n) x;
              d = reduce (+) a + b;
              r = d + 0.5 + n;
            """);
    assertThat(errors)
        .extracting(error -> error.span().line())
        .containsExactly(1, 3, 4, 5, 6, 7, 9);
  }

  @Test
  void anErrorInsideAFunctionNamesTheCall() {
    Diagnostic error = errors("half v = v / 2;\n" + HEADER + "  r = half k;").getFirst();
    assertThat(error.render())
        .isEqualTo(
            """
            p.fan:1:12: error: `/` cannot take an Int and a number; it is for Reals, so convert with `real`, or use `div`
                half v = v / 2;
                           ^
            p.fan:3:7: note: in `half`, as it is used here
                  r = half k;
                      ^^^^\
            """);
  }

  @Test
  void aFalseAssumptionIsFoundEvenIfNothingUsesIt() {
    assertThat(errors("f a b = a - b;\nassume associative f;\n" + HEADER + "  r = 1;"))
        .singleElement()
        .satisfies(error -> assertThat(error.span().line()).isEqualTo(2));
  }

  private static List<Diagnostic> errors(String text) {
    Checker.Result result =
        Checker.check(new Source("p.fan", text), Checker.Options.DEFAULT, new Prover());
    assertThat(result.program()).isNull();
    return result.diagnostics();
  }
}
