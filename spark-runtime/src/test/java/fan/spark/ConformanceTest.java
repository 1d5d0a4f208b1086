package fan.spark;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConformanceTest {
  @ParameterizedTest
  @MethodSource("fan.language.testing.Cases#accepted")
  void givesTheRightAnswers(Cases.Case example) {
    Program program = Checker.program(example.text());
    SparkRunner runner = LocalSpark.runner(program);

    Answers.assertConforms(example, program, inputs -> runner.run(inputs, 1));

    if (!example.toString().startsWith("traps/")) {
      long errors = example.expectations().valueStream().filter(run -> run.has("error")).count();
      assertThat(runner.repeats).as("runs repeated in the written order").isEqualTo(errors);
    }
  }
}
