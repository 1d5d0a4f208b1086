package fan.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.core.cluster.Cluster;
import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.source.FanException;
import fan.language.testing.Answers;
import fan.language.tree.Program;
import java.util.List;

/** The one Spark that all the tests share. With three cores, there are three blocks to an array. */
final class LocalSpark {
  static final Laws LAWS = new Prover();
  static final SparkCluster CLUSTER = (SparkCluster) Cluster.connect("local[3]");

  private LocalSpark() {}

  static SparkRunner runner(Program program) {
    return new SparkRunner(CLUSTER, program, program, LAWS);
  }

  /** Gives the interpreter's answers at the first attempt, with nothing left to the driver. */
  static void assertDistributed(String text, String... inputs) {
    SparkRunner runner = assertAgrees(text, inputs);
    assertThat(runner.repeats).as("runs repeated in the written order").isZero();
    assertThat(runner.notes()).noneMatch(note -> note.message().contains("cannot be distributed"));
  }

  /** Gives the interpreter's answers, and its errors word for word. */
  static SparkRunner assertAgrees(String text, String... inputs) {
    Program program = Checker.program(text);
    SparkRunner runner = runner(program);
    for (String json : inputs) {
      assertAgrees(program, runner, Answers.inputs(program, json));
    }
    return runner;
  }

  static void assertAgrees(Program program, SparkRunner runner, List<Data> inputs) {
    List<Data> expected;
    try {
      expected = Interpreter.run(program, inputs);
    } catch (FanException error) {
      assertThatThrownBy(() -> runner.run(inputs, 1)).hasMessage(error.getMessage());
      return;
    }
    Answers.assertSame(expected, runner.run(inputs, 1));
  }
}
