package fan.language.interpret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.check.Checker;
import fan.language.source.FanException;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InterpreterTest {
  private static final String ENDLESS = "loopwhile (\\_ -> True) (\\v -> v) 0";

  @ParameterizedTest
  @MethodSource("fan.language.testing.Cases#accepted")
  void givesTheKnownAnswers(Cases.Case example) {
    Program program = Checker.program(example.text());

    Answers.assertConforms(example, program, inputs -> Interpreter.run(program, inputs));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Int  | (-7) div 2 + 10 * (7 mod (-2))                      | -14
          Int  | (-1) ^ 9223372036854775807 + 0 ^ 0 + (-2) ^ 63      | -9223372036854775808
          Int  | round 2.5 + 10 * round 3.5 + 100 * int (-1.9)       | -58
          Word | word 1e19 div 10                                    | 1000000000000000000
          Real | real (word (-1))                                    | 1.8446744073709552e19
          Bool | word (-1) > 1 and False < True                      | True
          Real | max (0 / 0) 1                                       | NaN
          Int  | loopfor (9223372036854775806, 9223372036854775807, 5) (+ 1) 0 | 1
          Int  | if True or unused > 0 then 1 else unused            | 1
          Int  | count 300000 0                                      | 300000
          Array k Real | sort [0 / 0, 0.0, -0.0, -1]                 | [-1, -0, 0, NaN]
          Array k Int  | scanR (-) [1, 2, 3]                         | [2, -1, 3]
          Int  | length (transpose (copy 0 [1, 2]))                  | 0
          """)
  void evaluates(String type, String expression, String expected) {
    assertThat(Answers.show(Interpreter.run(program(type, expression), List.of())))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 + 2 ^ 63                            | 2 ^ 63       | overflow
          1 + abs (-9223372036854775807 - 1)    | abs          | overflow
          (-9223372036854775807 - 1) div (-1)   | div          | overflow
          1 + floor (1 / 0)                     | floor        | does not fit
          1 + 2 ^ (-1)                          | ^            | negative
          int (shl 1 64)                        | shl          | shift count 64
          1 + unused                            | 1 div 0      | division by zero
          length (map iota [1, 2])              | map          | sizes 1 and 2
          length (copy (count 1 (-2)) 0)        | copy         | cannot be negative
          length (iota 3000000000)              | iota         | too large
          length (split (count 2 0) [1, 2, 3])  | split        | cannot be split into 2
          (iota (2, 2))[1, 2] `seq` 0           | [1, 2]       | (1, 2) is out of range
          depth 100000000                       | depth (      | too deep
          circle                                | circle       | in terms of itself
          outside 1                             | outside      | extern
          first []                              | x            | size 0 where the header declares
          """)
  void reportsAnErrorAtItsPlace(String expression, String place, String message) {
    assertThatThrownBy(() -> Interpreter.run(program("Int", expression), List.of()))
        .isInstanceOfSatisfying(
            FanException.class,
            thrown -> {
              assertThat(thrown.diagnostics().getFirst().message()).contains(message);
              assertThat(thrown.diagnostics().getFirst().span())
                  .satisfies(span -> assertThat(span.text()).contains(place));
            });
  }

  @Test
  void stopsWhenItsFuelRunsOut() {
    Interpreter interpreter = new Interpreter(1_000);

    assertThatThrownBy(() -> interpreter.outputsOf(program("Int", ENDLESS), List.of()))
        .isInstanceOf(Interpreter.OutOfFuel.class);
    assertThat(interpreter.steps()).isEqualTo(1_001);
  }

  @Test
  void stopsWhenItsThreadIsInterrupted() {
    Program endless = program("Int", ENDLESS);
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Interpreter.run(endless, List.of()))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  private static Program program(String type, String expression) {
    return Checker.program(
        """
        extern outside : Int -> Int;
        first (in x : Array (n + 1) Int, out r : Int)
          r = x[0];
        p (out r : %s)
          r = %s;
          where
            unused = 1 div 0;
            circle = around 1;
            around k = circle + k;
            seq a b = b;
            count k total = if k == 0 then total else count (k - 1) (total + 1);
            depth k = if k == 0 then 0 else 1 + depth (k - 1);
        """
            .formatted(type, expression));
  }
}
