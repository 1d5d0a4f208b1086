package fan.studies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.core.Entry;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Runner;
import fan.cost.Estimate;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.testing.Answers;
import fan.language.tree.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The larger case studies: their derivations, and answers that are known from elsewhere. */
class RealWorkTest {
  private static final Workbench WORKBENCH = Workbench.open();
  private static final Target PAPER = new Target(Machines.PAPER, Map.of());

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "k-means, 4, 2",
    "conjugate-gradient, 13, 7",
    "jacobi, 6, 2",
    "edges, 11, 3",
    "nas-ep, 8, 1"
  })
  void aScriptGivesItsTextWithFewerPasses(String name, int before, int after) {
    assertThat(Path.of("derived", name + ".fan")).hasContent(Printer.print(derived(name)));
    assertThat(List.of(passesIn(original(name)), passesIn(derived(name))))
        .containsExactly(before, after);
  }

  @Test
  void kMeansFindsTwoClusters() {
    List<Data> outputs =
        run(
            "k-means",
            """
            {"points": [[0, 0], [0, 1], [10, 10], [10, 12]], "start": [[0, 0], [0, 1], [99, 99]], "steps": 3}
            """);
    assertThat(reals(outputs.getFirst())).containsExactly(0, 0.5, 10, 11, 99, 99);
  }

  @Test
  void conjugateGradientsSolveASystemInAsManyStepsAsItHasRows() {
    // The right side is that of x = [1, 2, 3, 4].
    List<Data> outputs = run("conjugate-gradient", "{\"b\": [2, 4, 6, 13], \"steps\": 4}");
    assertThat(reals(outputs.getFirst()))
        .usingComparatorWithPrecision(1e-12)
        .containsExactly(1, 2, 3, 4);
  }

  @Test
  void jacobiSettlesOnTheSolution() {
    // The right side is that of u = [[1, 2], [3, 4]].
    List<Data> outputs = run("jacobi", "{\"f\": [[-1, 3], [7, 11]]}");
    assertThat(reals(outputs.getFirst()))
        .usingComparatorWithPrecision(1e-5)
        .containsExactly(1, 2, 3, 4);
  }

  @Test
  void edgesAreFoundAtAStep() {
    // The blurred row is 0 0 0 3 6 9 9 9, and its gradient four times 0 0 3 6 6 3 0 0.
    List<Data> outputs =
        run("edges", "{\"picture\": [[0, 0, 0, 0, 9, 9, 9, 9]], \"threshold\": 20}");
    assertThat((boolean[]) outputs.getFirst().leaves().getFirst().elements())
        .containsExactly(false, false, false, true, true, false, false, false);
  }

  @Test
  void classSOfNasEpGivesThePublishedSums() {
    List<Data> outputs = run("nas-ep", "{\"n\": 16777216, \"seed\": 271828183}");
    assertThat(outputs.getFirst().leaves().getFirst().bits(0)).isEqualTo(13_176_389);
    assertThat(reals(outputs.get(1))[0]).isCloseTo(-3247.834652034740, withinPercentage(1e-6));
    assertThat(reals(outputs.get(2))[0]).isCloseTo(-6958.407078382297, withinPercentage(1e-6));
  }

  private static Program original(String name) {
    return WORKBENCH.load(Source.read(Path.of("programs", name + ".fan")), Entry.DEFAULT);
  }

  private static Program derived(String name) {
    Program original = original(name);
    Source script = Source.read(Path.of("programs", name + ".script"));
    return Workbench.after(original, WORKBENCH.script(original, script, () -> PAPER));
  }

  private static int passesIn(Program program) {
    return (int)
        WORKBENCH.cost(program, PAPER).charges().stream().filter(Estimate.Charge::isPass).count();
  }

  private static List<Data> run(String name, String inputs) {
    Program derived = derived(name);
    return WORKBENCH
        .runner(derived, derived, Runner.Engine.JVM)
        .run(Answers.inputs(derived, inputs), 2);
  }

  private static double[] reals(Data output) {
    return (double[]) output.leaves().getFirst().elements();
  }
}
