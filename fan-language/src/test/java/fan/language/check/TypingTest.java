package fan.language.check;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.interpret.Values;
import fan.language.laws.Verdict;
import fan.language.source.Source;
import fan.language.testing.Answers;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What well-typed programs mean, wherever the checker has a reading to choose. */
class TypingTest {
  private static final String HELPERS =
      """
      add a b = a + b;
      addPair (a, b) = a + b;
      add3 a b c = a + b + c;
      twice f = f . f;
      apply f x = f x;
      flip f a b = f b a;
      identity x = x;
      total = reduce (+);
      two = 2;
      power f k = if k == 0 then identity else f . power f (k - 1);
      even k = if k == 0 then True else odd (k - 1);
      odd k = if k == 0 then False else even (k - 1);
      scale (in k : Scalar, v : Array n Scalar, out w : Array n Scalar, count : Int)
        w = k * v;
        count = n;
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Int | add (1, 2) + addPair 3 4 + max (5, 6) + add3 (1, 1, 1) | 19
          Int | let t = (1, 2) in add t + max t | 5
          Int | apply add (1, 2) + apply addPair (3, 4) | 10
          Int | flip addPair 1 2 + flip (-) 1 5 | 7
          Int | identity add (1, 2) + identity addPair 1 2 | 6
          Int | reduce addPair x + fold addPair 0 x | 12
          Int | reduce (abs . (-)) x | 2
          Int | (reduce (+) . map (* 2)) x | 12
          Int | (.) (+ 1) (* 2) 5 | 11
          Int | 1 `addPair` 2 `max` 1 | 3
          Int | power (* 2) 5 1 | 32
          Int | let (f, g) = ((+ 1), (* 2)) in f (g 3) | 7
          Int | (if x[0] > 0 then add else max) 3 4 | 7
          Int | loopfor (1, 3, 1) twice (+ 1) 0 | 8
          Int | let fact = \\k -> if k == 0 then 1 else k * fact (k - 1) in fact 5 | 120
          Int | let max = max 1 2 in max | 2
          Int | -9223372036854775808 + 1 | -9223372036854775807
          Int | fold (\\n _ -> n + 1) 0 [] | 0
          (Int, Real) | (1, 2.5) + (2, 1) - -(1, 1) | (4, 4.5)
          (Int, Int) | reduce min (pair (-x * x + 4 * x, iota n)) | (3, 0)
          (Int, Int) | reduce max (pair (-x * x + 4 * x - 9 * (x mod 2 - 1) * -1, iota n)) | (3, 2)
          (Int, Int) | max ((1, 2), (1, 3)) + reduce (+) (map (max (2, 0)) (pair (x, x))) | (8, 8)
          (Array k Int, Int) | fold (+) (x, 0) (map (\\v -> (x * v, 1)) x) | ([7, 14, 21], 3)
          Bool | (1, 2) < (1, 3) and (2, (0, 0)) > (1, (5, 5)) and (1, 2) <= (1, 2) | True
          Bool | (1, 2) == (1, 3) or (1, 2) != (1, 2) or (1, 9) >= (2, 0) | False
          Bool | -infinity < cos pi and cos pi == -1 | True
          Bool | even 10 and odd 7 | True
          Bool | False and 1 div 0 == 0 | False
          Real | total [0.5, 1] + real (total x) + two + real (x[two]) | 12.5
          Real | let square v = v * v in square 1.5 + real (square 2) | 6.25
          Real | let half = (/ 2) in half 3 | 1.5
          Real | 1 / -0 | -Infinity
          Word | word 0xFFFFFFFFFFFFFFFF + 2 | 1
          (Int, Int) | twice (\\a b -> (b, a + b)) (0, 1) | (1, 2)
          (Int, Int) | reduce ((\\(a, b) (c, d) -> (a + c, b * d)), pair (x, x)) | (6, 6)
          Array k Int | map add (pair (x, x)) | [2, 4, 6]
          Array k Int | map (\\a b -> a - b) (pair (x, iota n)) | [1, 1, 1]
          Array k Int | map# add3 (pair (x, x)) | [2, 5, 8]
          Array k Int | map# addPair x | [1, 3, 5]
          Array k Int | let f (a, b) c = a * b + c in map (f (2, 3)) x | [7, 8, 9]
          Array k Int | let f p q = fst p + q in map (f (2, 3)) x | [3, 4, 5]
          Array k Int | -x + 2 ^ x + x ^ 2 + abs (max 2 x) | [4, 8, 17]
          Array k Int | x div 2 + add x 1 + twice (* 2) x | [6, 12, 17]
          Array k Int | total (2 * copy 2 x + copy 2 x) | [6, 12, 18]
          Array k Int | map total (map (copy (2, 2)) x) | [4, 8, 12]
          Array k Int | proj1 (scale 2 x) + snd (scale (0.5, [1.0])) | [3, 5, 7]
          Array k Int | let both = (x, x) in proj2 (pair both) | [1, 2, 3]
          Array k Int | map proj2 (sort (map# (\\i v -> (-v, i)) x)) | [2, 1, 0]
          """)
  void evaluates(String type, String expression, String value) {
    String text =
        HELPERS + "p (in x : Array n Int, out r : %s)\n  r = %s;\n".formatted(type, expression);
    assertThat(run(Checker.program(text), "{\"x\": [1, 2, 3]}")).isEqualTo(value);
  }

  @Test
  void aFunctionHasOneBindingForEachTypeInUse() {
    Program program =
        Checker.program(
            """
            square v = v * v;
            unused v = v;
            p (in a : Int, b : Real, out c : Int, d : Real)
              c = square (square a) + square 2;
              d = square b;
            """);
    assertThat(program.root().bindings())
        .extracting(
            binding -> binding.pattern().binders().getFirst() + " : " + binding.pattern().type())
        .containsExactly(
            "square : Int -> Int", "square : Real -> Real", "p : Int -> Real -> (Int, Real)");
  }

  @Test
  void anOpenScalarTakesTheDefaultAndAUsedOneWhatItMust() {
    Source source =
        new Source(
            "p.fan",
            "p (in a, i : Scalar, x : Array n Scalar, out r : Scalar)\n  r = x[i] + a + 1;");
    assertThat(inputTypes(source, Type.Scalar.REAL)).containsExactly("Real", "Int", "Array _ Real");
    assertThat(inputTypes(source, Type.Scalar.WORD)).containsExactly("Word", "Int", "Array _ Word");
  }

  @Test
  void whereValuesAreLazyAndMayBeOutputs() {
    Program program =
        Checker.program(
            """
            p (in k : Int, out r : Int)
              where
                r = if k == 0 then a else quotient;
                quotient = b div k;
                (a, b) = (7, 10);
                endless = endless + 1;
            """);
    assertThat(run(program, "{\"k\": 0}")).isEqualTo("7");
    assertThat(run(program, "{\"k\": 2}")).isEqualTo("5");
  }

  @Test
  void aFunctionSeesTheEquationsBeforeItAndNoLaterOnes() {
    Program program =
        Checker.program(
            """
            step = 1;
            p (in k : Int, out r : Int)
              next v = v + step + k;
              step = 100;
              r = next step + far;
              where
                far = step;
            """);
    assertThat(run(program, "{\"k\": 10}")).isEqualTo("112");
  }

  @Test
  void aChainOfHelpersIsTypedInLinearTime() {
    String chain =
        IntStream.range(1, 60)
            .mapToObj(
                i -> "f%d v = if v > 0 then f%d v else f%d (v + 1);\n".formatted(i, i - 1, i - 1))
            .collect(Collectors.joining());
    Program program =
        Checker.program("f0 v = v;\n" + chain + "p (in a : Scalar, out r : Scalar)\n  r = f59 a;");
    assertThat(program.root().bindings()).hasSize(61);
  }

  @Test
  void eachFileKeepsItsOwnMeaningOfAName(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("lib.fan"), "op a b = max a b;\ntop x = reduce op x;\n");
    Path main =
        Files.writeString(
            folder.resolve("main.fan"),
            """
            import "lib.fan";
            op a b = a + b;
            max = 100;
            p (out r : Int)
              r = top [1, 3, 2] + reduce op [1, 3, 2] + max;
            """);
    assertThat(run(check(Source.read(main), Type.Scalar.REAL), "{}")).isEqualTo("109");
  }

  private static List<String> inputTypes(Source source, Type.Scalar scalar) {
    return check(source, scalar).header().inputs().stream()
        .map(Header.Port::type)
        .map(Object::toString)
        .toList();
  }

  private static Program check(Source source, Type.Scalar scalar) {
    return Checker.check(source, new Checker.Options(null, scalar), (_, _) -> new Verdict.Assumed())
        .orThrow();
  }

  private static String run(Program program, String inputs) {
    Data result = Interpreter.run(program, Answers.inputs(program, inputs)).getFirst();
    return Values.format(Values.of(result), result.type());
  }
}
