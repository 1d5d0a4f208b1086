package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.source.FanException;
import fan.language.testing.Answers;
import fan.language.testing.RandomPrograms;
import fan.language.testing.RandomPrograms.Sample;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For a long run, set {@code -Dfan.seeds=5000}, and {@code -Dfan.firstSeed} for other programs. */
class RandomProgramsTest {
  private static final long FUEL = 2_000_000;

  /** The outputs, or else the error. */
  private record Outcome(List<Data> outputs, String error) {
    static Outcome of(Supplier<List<Data>> run) {
      try {
        return new Outcome(run.get(), "");
      } catch (FanException e) {
        return new Outcome(List.of(), e.getMessage());
      }
    }
  }

  static LongStream seeds() {
    long first = Long.getLong("fan.firstSeed", 0);
    return LongStream.range(first, first + Long.getLong("fan.seeds", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheInterpreter(long seed) {
    Sample small = RandomPrograms.generate(seed);
    Trial trial = new Trial(small.program());
    Outcome defined = Outcome.of(() -> Interpreter.run(small.program(), small.inputs()));
    Outcome inOrder = inOrder(trial, small);
    assertThat(inOrder.error()).as("%s", small).isEqualTo(defined.error());
    assertThat(Answers.show(inOrder.outputs()))
        .as("%s", small)
        .isEqualTo(Answers.show(defined.outputs()));
    assertFast(trial, small, defined);
    for (Sample large : List.of(small.withSizes(2053, 5), small.withSizes(41, 67))) {
      try {
        assertFast(
            trial,
            large,
            Outcome.of(() -> new Interpreter(FUEL).outputsOf(large.program(), large.inputs())));
      } catch (Interpreter.OutOfFuel _) {
        // Too much work at this size for a quick test.
      }
    }
  }

  private static Outcome inOrder(Trial trial, Sample sample) {
    return Outcome.of(() -> trial.executable.writtenOrder().run(sample.inputs()));
  }

  /** Regrouping may avoid an overflow, but no other error. */
  private static void assertFast(Trial trial, Sample sample, Outcome expected) {
    Optional<List<Data>> alone = trial.attempt(sample.inputs(), 1);
    Optional<List<Data>> shared = trial.attempt(sample.inputs(), 3);
    assertThat(shared.isPresent()).as(sample.text()).isEqualTo(alone.isPresent());
    if (alone.isEmpty() || expected.error().contains("Int overflow")) {
      return;
    }
    assertThat(expected.error()).as(sample.text()).isEmpty();
    assertThat(Trial.same(expected.outputs(), alone.get())).as(sample.text()).isTrue();
    assertThat(Trial.sameBits(alone.get(), shared.orElseThrow())).as(sample.text()).isTrue();
  }
}
