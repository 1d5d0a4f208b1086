package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.interpret.Interpreter;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.source.FanException;
import fan.language.testing.Answers;
import fan.language.tree.Program;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** One compiled program, to be held against the reference interpreter. */
final class Trial {
  static final Laws LAWS = new Prover();

  final Program program;
  final Executable executable;

  Trial(Program program) {
    this.program = program;
    this.executable = Executable.compile(program, program, LAWS);
  }

  Trial(String text) {
    this(Checker.program(text));
  }

  List<Data> inputs(String json) {
    return Answers.inputs(program, json);
  }

  /** The fast code gives the interpreter's answer by itself, in the same bits on any threads. */
  Trial agrees(String... inputs) {
    for (String json : inputs) {
      assertFast(inputs(json), Interpreter.run(program, inputs(json)));
    }
    return this;
  }

  /** For inputs too large for the interpreter: the same, against the code in the written order. */
  Trial agreesInOrder(String... inputs) {
    for (String json : inputs) {
      assertFast(inputs(json), executable.writtenOrder().run(inputs(json)));
    }
    return this;
  }

  void assertFast(List<Data> inputs, List<Data> expected) {
    Optional<List<Data>> alone = attempt(inputs, 1);
    assertThat(alone).as("the run needs no repeat").isPresent();
    if (!sameBits(expected, alone.orElseThrow())) {
      Answers.assertSame(expected, alone.orElseThrow());
    }
    for (int threads : List.of(2, 7)) {
      assertThat(sameBits(attempt(inputs, threads).orElseThrow(), alone.orElseThrow()))
          .as("the same bits on %d threads", threads)
          .isTrue();
    }
  }

  Optional<List<Data>> attempt(List<Data> inputs, int threads) {
    return executable.attempt(inputs, threads);
  }

  /** It fails in the interpreter's words, and at its place. */
  Trial failsAlike(String json, String words) {
    assertThatThrownBy(() -> Interpreter.run(program, inputs(json)))
        .isInstanceOfSatisfying(
            FanException.class,
            expected ->
                assertThatThrownBy(() -> executable.run(inputs(json), 2))
                    .hasMessage(expected.getMessage())
                    .hasMessageContaining(words));
    return this;
  }

  String output(String json) {
    return Answers.show(executable.run(inputs(json), 2));
  }

  boolean usesLanes() {
    return executable.source().contains("Lanes.");
  }

  static boolean same(List<Data> expected, List<Data> actual) {
    return sameBits(expected, actual) || Answers.same(expected, actual);
  }

  static boolean sameBits(List<Data> first, List<Data> second) {
    List<Tensor> a = first.stream().flatMap(data -> data.leaves().stream()).toList();
    List<Tensor> b = second.stream().flatMap(data -> data.leaves().stream()).toList();
    return IntStream.range(0, a.size()).allMatch(i -> sameBits(a.get(i), b.get(i)));
  }

  private static boolean sameBits(Tensor a, Tensor b) {
    return a.shape().equals(b.shape()) && Objects.deepEquals(a.elements(), b.elements());
  }
}
