package fan.rewrite.lift;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.interpret.Value;
import fan.language.interpret.Values;
import fan.language.laws.Prover;
import fan.language.laws.Samples;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.rule.RuleSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class LiftingTest {
  private static final Rewriter REWRITER = new Rewriter(new RuleSet(Lifting.rules()), new Prover());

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

  private static Program lift(Cases.Case example) {
    return REWRITER.matches(Checker.program(example.text())).getFirst().result();
  }

  private static Program program(String element, String value, String definitions) {
    String text =
        """
        p (in x : Array n (%s), k : Int, q : Real, ws : Array w Int, out %s)
          r = %s;
          where
            unused = 0; %s
        """;
    Program untyped =
        Checker.program(text.formatted(element, "z : Int", value + "; z = 0", definitions));
    Type type =
        untyped.body().bindings().stream()
            .filter(b -> !b.isLazy())
            .findFirst()
            .orElseThrow()
            .pattern()
            .type();
    String declared = type.toString().replaceFirst("_", "r1").replaceFirst("_", "r2");
    return Checker.program(text.formatted(element, "r : " + declared, value, definitions));
  }

  /** The elements include zeros, for the guards, and NaNs. */
  private static void assertKeepsAnswers(Program original, Program lifted) {
    Random random = new Random(1);
    int compared = 0;
    for (int run = 0; run < 200; run++) {
      int size = run % 7;
      boolean nan = run % 4 == 0;
      List<Data> inputs =
          original.header().inputs().stream()
              .map(
                  port ->
                      Values.toData(
                          Samples.of(
                              port.type(),
                              size,
                              type -> scalar(type, nan && port.name().equals("x"), random)),
                          port.type()))
              .toList();
      List<Data> expected;
      try {
        expected = Interpreter.run(original, inputs);
      } catch (FanException e) {
        continue;
      }
      Answers.assertSame(expected, Interpreter.run(lifted, inputs));
      compared++;
    }
    assertThat(compared).isGreaterThan(30);
  }

  private static Value scalar(Type.Scalar type, boolean nan, Random random) {
    int small = random.nextInt(-2, 4);
    return switch (type) {
      case INT, WORD -> new Value.Scalar(small);
      case BOOL -> new Value.Scalar(small & 1);
      case REAL -> Value.of(nan && small == 3 ? Double.NaN : small / 2.0);
    };
  }
}
