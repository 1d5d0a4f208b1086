package fan.rewrite.lift;

import static fan.rewrite.lift.Steps.REWRITER;
import static fan.rewrite.lift.Steps.assertKeepsAnswers;
import static fan.rewrite.lift.Steps.program;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.print.Printer;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.rewrite.Match;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiftingTest {
  @ParameterizedTest(name = "{2} on {1}")
  @CsvFileSource(resources = "steps.txt", delimiter = '|', quoteCharacter = '"')
  void liftsOrSaysWhyNot(String expected, String element, String value, String definitions) {
    Program program = program(element, value, definitions == null ? "" : definitions);
    Match match = REWRITER.matches(program).getFirst();

    if (!expected.matches("[0-9]+")) {
      assertThat(match.refusal()).hasValueSatisfying(why -> assertThat(why).contains(expected));
      return;
    }
    assertThat(match.obstacle()).isEmpty();
    assertThat(match.status()).isEqualTo("proved");
    Expr operator = match.conditions().getFirst().claim().operators().getFirst();
    assertThat(operator.type().resultAfter(2).leaves()).hasSize(Integer.parseInt(expected));
    Program printed = Checker.program(Printer.print(match.result()));
    assertThat(REWRITER.matches(printed)).isEmpty();
    assertKeepsAnswers(program, printed);
  }

  @Test
  void findsThePapersSecondAlgorithmForTheMaximumSegmentSum() {
    Program lifted = lift(Cases.conformance("paper/mss-alg1"));

    assertThat(Printer.print(lifted))
        .contains("s = proj1 (scanL op1Lifted (pair (x, x)));")
        .contains("op1Lifted (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);");
  }

  @Test
  void startsAMovingAverageFromItsFirstElement() {
    assertThat(Printer.print(lift(Cases.program("ema"))))
        .contains("if i == 0 then (v, 0.0) else (alpha * v, 1 - alpha)")
        .contains("combine (a1, b1) (a2, b2) = (a1 * b2 + a2, b1 * b2);");
  }

  @Test
  void addsNoOverflowToHornersRuleInTheWrittenOrder() {
    Program program = program("Int", "fold (\\acc c -> acc * k + c) 0 (map (* 0) (iota 200))", "");
    List<Data> inputs = Answers.inputs(program, "{\"x\": [], \"k\": 10, \"q\": 0, \"ws\": []}");

    Program lifted = REWRITER.matches(program).getFirst().result();

    Answers.assertSame(Interpreter.run(program, inputs), Interpreter.run(lifted, inputs));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "scanFrom (\\(a, b) v -> (q * a + b + v, a)) (0.0, 0.0) x",
        "scanFrom (\\(a, b) v -> (b, a + v)) (0.0, 0.0) x",
        "scanFrom (\\(a, b, c) v -> (q * a + b + c + v, a, b)) (0.0, 0.0, 0.0) x"
      })
  void realsThatReadEachOtherKeepAnInfinity(String value) {
    Program program = program("Real", value, "");
    List<Data> inputs =
        Answers.inputs(
            program, "{\"x\": [1, \"Infinity\", 2, 3, 4], \"k\": 0, \"q\": 0.5, \"ws\": []}");
    Match match = REWRITER.matches(program).getFirst();

    List<Data> lifted = Interpreter.run(Checker.program(Printer.print(match.result())), inputs);

    assertThat(match.status()).isEqualTo("proved");
    assertThat(Answers.show(lifted)).contains("Infinity").doesNotContain("NaN");
    Answers.assertSame(Interpreter.run(program, inputs), lifted);
  }

  private static Program lift(Cases.Case example) {
    return REWRITER.matches(Checker.program(example.text())).getFirst().result();
  }
}
