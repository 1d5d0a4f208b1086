package fan.core;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.run.Runner;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs the manual's example of the API, and keeps the manual's copy the same as this one. */
class ApiExampleTest {
  @Test
  void theExampleRuns() {
    Workbench workbench = Workbench.open();
    Source source =
        new Source(
            "sum.fan",
            "squares (in x : Array n Real, out r : Real)\n r = reduce (+) (map (^ 2) x);");
    Program program = workbench.load(source, Entry.DEFAULT);

    Target target = new Target(Machines.named("laptop"), Map.of("n", 1_000_000L));
    Program best = workbench.optimize(program, target).program();
    Runner runner = workbench.runner(program, best, Runner.Engine.JVM);

    Tensor x = new Tensor(Type.Scalar.REAL, List.of(3), new double[] {1, 2, 3});
    Data input = new Data(program.header().inputs().getFirst().type(), List.of(x));
    List<Data> outputs = runner.run(List.of(input), Runner.allThreads());
    double sum = ((double[]) outputs.getFirst().leaves().getFirst().elements())[0];

    assertThat(sum).isEqualTo(14);
    assertThat(best.key()).isNotEqualTo(program.key());
  }

  @Test
  void theManualShowsTheExample() throws IOException {
    String manual = Files.readString(Path.of("../docs/api.md"));
    int start = manual.indexOf("```java") + "```java".length();
    String shown = manual.substring(start, manual.indexOf("```", start));
    assertThat(Path.of("src/test/java/fan/core/ApiExampleTest.java"))
        .content()
        .containsIgnoringWhitespaces(shown);
  }
}
