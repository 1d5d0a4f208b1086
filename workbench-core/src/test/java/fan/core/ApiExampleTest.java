package fan.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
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

    List<Data> outputs = runner.run(Data.of(new double[] {1, 2, 3}));
    double sum = outputs.getFirst().doubles()[0];

    assertThat(sum).isEqualTo(14);
    assertThat(best.key()).isNotEqualTo(program.key());
  }

  @Test
  void oneRunnerServesManyThreadsOnTheCallersPoolWithoutCopying() throws Exception {
    Workbench workbench = Workbench.open();
    String text =
        "p (in x : Array n Int, out same : Array n Int, r : Int)\n same = x; r = reduce (+) (x * 3);";
    Program program = workbench.load(new Source("p.fan", text), Entry.DEFAULT);
    Runner runner = workbench.runner(program, program, Runner.Engine.JVM);

    try (ForkJoinPool pool = new ForkJoinPool(3);
        ExecutorService callers = Executors.newFixedThreadPool(4)) {
      List<Callable<Object>> calls =
          LongStream.range(0, 8)
              .mapToObj(value ->
                  Executors.callable(() -> {
                    long[] x = new long[500_000];
                    Arrays.fill(x, value);
                    List<Data> outputs = runner.run(List.of(Data.of(x)), pool);
                    assertThat(outputs.getFirst().longs()).isSameAs(x);
                    assertThat(outputs.getLast().longs()).containsExactly(1_500_000 * value);
                  }))
              .toList();
      for (Future<Object> call : callers.invokeAll(calls)) {
        call.get();
      }
      assertThat(pool.getPoolSize()).isPositive();
    }
  }

  @Test
  void dataThatDoesNotHangTogetherIsRefused() {
    Type pairs = new Type.Array(1, new Type.Tuple(List.of(Type.Scalar.INT, Type.Scalar.INT)));
    List<Tensor> uneven =
        List.of(
            Tensor.allocate(Type.Scalar.INT, List.of(2)),
            Tensor.allocate(Type.Scalar.INT, List.of(3)));

    assertThatThrownBy(() -> new Data(pairs, uneven)).hasMessageContaining("[2] and [3]");
    assertThatThrownBy(() -> Data.of(new double[5]).asGrid(2, 3)).hasMessageContaining("[2, 3]");
    assertThatThrownBy(() -> Data.of(1.5).longs()).hasMessage("Real is not held in a long[]");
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
