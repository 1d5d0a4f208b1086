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
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.rewrite.Rewriter;
import fan.rewrite.rule.RuleSet;
import java.util.List;
import java.util.Random;

/** Programs around one recurrence, and the check that lifting it changes no answer. */
final class Steps {
  static final Rewriter REWRITER = new Rewriter(new RuleSet(Lifting.rules()), new Prover());

  private Steps() {}

  static Program program(String element, String value, String definitions) {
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
  static void assertKeepsAnswers(Program original, Program lifted) {
    Random random = new Random(1);
    int compared = 0;
    for (int run = 0; run < 200; run++) {
      int size = run % 7;
      boolean nan = run % 4 == 0;
      List<Data> inputs =
          original.header().inputs().stream()
              .map(port ->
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
      List<Data> actual = Interpreter.run(lifted, inputs);
      assertThat(Answers.same(expected, actual))
          .withFailMessage(() ->
              "%s gives %s on %s"
                  .formatted(
                      Printer.print(original) + Printer.print(lifted),
                      Answers.show(actual),
                      Answers.show(inputs)))
          .isTrue();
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
