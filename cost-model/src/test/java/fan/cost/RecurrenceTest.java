package fan.cost;

import static fan.cost.Costs.model;
import static org.assertj.core.api.Assertions.assertThat;

import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecurrenceTest {
  private static final String HEADER = "f (in n : Int, out r : Int)\n  r = reduce (+) (map ";

  /** The call runs once, as an element function, so that its passes are on one processor. */
  private static Program calling(String call, String definitions) {
    return Checker.program(HEADER + "(\\_ -> " + call + ") [0]);\n  where " + definitions + ";");
  }

  private static Estimate estimate(Program program, int n) {
    return model(Machines.PAPER.with("p", 1), n).estimate(program);
  }

  private static long steps(Program program, int n) {
    Interpreter interpreter = new Interpreter(Long.MAX_VALUE);
    List<Data> inputs = Answers.inputs(program, "{\"n\": " + n + "}");
    interpreter.outputsOf(program, inputs);
    return interpreter.steps();
  }

  /** The interpreter counts every node, so it takes several steps for each scalar operation. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          linear | 2000 | g n | g k = if k == 0 then 0 else k + g (k - 1)
          upwards | 2000 | g 0 0 | g i s = if i >= n or s < 0 then s else g (i + 3) (s + i)
          quadratic | 300 | g n | g k = if k <= 0 then 0 else reduce (+) (iota k) + g (k - 1)
          halving | 1000000 | g n | g k = if k == 0 then 0 else k mod 2 + g (k div 2)
          bisecting | 1000000 | g 0 n \
          | g a b = if b - a <= 1 then a else let c = (a + b) div 2 in \
          if c * c > n then g a c else g c b
          two halves | 2000 | g 0 n \
          | g a b = if b - a <= 1 then a else let c = (a + b) div 2 in g a c + g c b
          merging | 2000 | g (iota n) \
          | g v = let k = length v in if k < 2 then 0 else \
          reduce (+) v + g (slice (0, k div 2) v) + g (slice (k div 2, k) v)
          geometric | 14 | g n | g k = if k == 0 then 1 else g (k - 1) + g (k - 1)
          Fibonacci | 22 | g n | g k = if k < 2 then k else g (k - 1) + g (k - 2)
          """)
  void aBoundGrowsAsTheInterpretersStepsDo(String kind, int most, String call, String definition) {
    Program program = calling(call, definition);
    assertThat(estimate(program, most).taken()).isEmpty();
    for (int n : new int[] {8, 13, most / 2 + 1, most}) {
      assertThat(steps(program, n) / estimate(program, n).total().value())
          .as("steps for each predicted operation of %s at %d", kind, n)
          .isBetween(1.0, 9.0);
    }
  }

  /** Each function returns the number of scalar operations that it did. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          g n | g k = if k == 0 then 1 else 3 + g (k - 1)
          g n | g k = if k < 0 then 1 else 3 + g (k - 4)
          g n | g k = if k == 0 then 1 else 3 + g (k div 2)
          g n | g k = if k <= 1 then 1 else 4 + g (k - k div 2)
          g n | g k = if k == 0 then 1 else 3 + g (k div 3)
          g n | g k = if k == 0 then 1 else 5 + g (k div 2) + g (k div 2)
          g n | g k = if k <= 1 then 1 else 6 + g (k div 2) + g (k - k div 2)
          g n | g k = if k < 2 then 1 else 5 + g (k - 1) + g (k - 2)
          """)
  void aBoundIsNeverBelowTheCount(String call, String definition) {
    Program program = calling(call, definition);
    IntStream.rangeClosed(0, 20)
        .forEach(n -> {
          List<Data> outputs =
              Interpreter.run(program, Answers.inputs(program, "{\"n\": " + n + "}"));
          long counted = Long.parseLong(Answers.show(outputs).replaceAll("\\D", ""));
          assertThat(estimate(program, n).total().value())
              .as("at %d", n)
              .isGreaterThanOrEqualTo((double) counted);
        });
  }

  @Test
  void repeatedSquaringIsLogarithmic() {
    Program program = Checker.program(Cases.conformance("paper/pol-eval3").text());
    Estimate estimate = model(Machines.PAPER, 1024).estimate(program);
    assertThat(estimate.equations().getFirst().cost().formula().toString()).contains("log (n/2)");
    assertThat(estimate.taken()).map(each -> each.symbol().name()).containsExactly("m");
  }

  @Test
  void whatHasNoBoundGetsAName() {
    Program euclid = calling("g n 12", "g a b = if b == 0 then a else g b (a mod b)");
    assertThat(estimate(euclid, 9).taken()).map(v -> v.symbol().name()).containsExactly("calls_g");
  }
}
