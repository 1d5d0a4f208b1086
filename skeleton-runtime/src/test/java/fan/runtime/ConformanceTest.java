package fan.runtime;

import fan.language.testing.Answers;
import fan.language.testing.Cases;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConformanceTest {
  @ParameterizedTest
  @MethodSource("fan.language.testing.Cases#accepted")
  void givesTheRightAnswers(Cases.Case example) {
    Trial trial = new Trial(example.text());
    Answers.assertConforms(example, trial.program, inputs -> trial.executable.run(inputs, 2));
  }
}
