package fan.spark;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.source.FanException;
import fan.language.testing.Answers;
import fan.language.testing.RandomPrograms;
import fan.language.testing.RandomPrograms.Sample;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For a long run, set {@code -Dfan.seeds=500}, and {@code -Dfan.firstSeed} for other programs. */
class RandomProgramsTest {
  static LongStream seeds() {
    long first = Long.getLong("fan.firstSeed", 0);
    return LongStream.range(first, first + Long.getLong("fan.seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheInterpreter(long seed) {
    Sample sample = RandomPrograms.generate(seed);
    SparkRunner runner = LocalSpark.runner(sample.program());
    List<Data> expected;
    try {
      expected = Interpreter.run(sample.program(), sample.inputs());
    } catch (FanException error) {
      // Regrouping may avoid an overflow, but no other error.
      if (!error.getMessage().contains("Int overflow")) {
        LocalSpark.assertAgrees(sample.program(), runner, sample.inputs());
      }
      return;
    }
    assertThat(Answers.same(expected, runner.run(sample.inputs(), 1))).as("%s", sample).isTrue();
  }
}
