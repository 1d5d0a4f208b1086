package fan.spark;

import static fan.spark.LocalSpark.CLUSTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.core.Measured;
import fan.core.Measurement;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.DataFiles;
import fan.core.data.Inputs;
import fan.core.run.Stopwatch;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.tree.Program;
import fan.plan.Planner;
import fan.plan.lower.Fidelity;
import fan.runtime.Slabs;
import fan.runtime.load.ClassCache;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  @TempDir Path folder;

  @Test
  void executorsReadAndWriteTheirOwnRows() {
    Program program =
        Checker.program(
            """
            p (in a : Array (n, 2) Real, out same : Array (n, 2) Real, pairs : Array k (Real, Real), total : Real)
              same = a;
              pairs = map (\\r -> (r[1], r[0])) (filter (\\r -> r[0] > 1) (rows a));
              total = reduce (+) a;
            """);
    Path input = folder.resolve("a.npy");
    Path copy = folder.resolve("copy.npy");
    Data grid = Data.of(new double[] {1, 2, 3, 4, 0, 6, 7, 8, 9, 10}).asGrid(5, 2);
    DataFiles.write(input, grid);
    Inputs inputs = new Inputs(program.header());
    inputs.leaveOnDisk("a", input.toString());

    Map<String, Data> printed =
        LocalSpark.runner(program).run(inputs, Map.of("same", copy, "pairs", input));

    assertThat(inputs.sizes()).containsEntry("n", 5L);
    assertThat(inputs.complete().getFirst().doubles()).isEmpty();
    assertThat(printed).containsOnlyKeys("total");
    assertThat(printed.get("total").doubles()).containsExactly(50);
    assertThat(DataFiles.read(copy, grid.type()).doubles()).isEqualTo(grid.doubles());
    assertThat(DataFiles.read(input, grid.type()).doubles()).containsExactly(4, 3, 8, 7, 10, 9);
    assertThat(folder.toFile().list()).containsOnly("a.npy", "copy.npy");
  }

  @Test
  void aBadValueInAFileIsNamed() {
    Program program = Checker.program("p (in x : Array n Int, out r : Int)\n r = reduce (+) x;");
    Path file = folder.resolve("x.npy");
    DataFiles.write(file, Data.of(new double[] {1, 2, 3, 4, 5.5, 6}));
    Inputs inputs = new Inputs(program.header());
    inputs.leaveOnDisk("x", file.toString());

    assertThatThrownBy(() -> LocalSpark.runner(program).run(inputs, Map.of()))
        .hasMessageContaining("x.npy: at index [4]");
  }

  @Test
  void aLongLoopKeepsFewArraysAndAShortLineage() {
    int rounds = 2 * Blocks.LONGEST_LINEAGE + 5;
    Program program =
        Checker.program(
            "p (in x : Array n Int, out y : Array n Int)\n y = loopfor (1, %d, 1) (\\v -> map (\\w -> w[0] + 1) (part (1, 0) v)) x;"
                .formatted(rounds));
    var plan = Planner.plan(program, LocalSpark.LAWS);
    Kernels kernels =
        new Kernels(Fidelity.REGROUPED, program.entry().span(), new ClassCache(folder));
    Held input = new Held.Local(Slabs.of(List.of(Data.of(new long[6]))), true);

    try (Blocks blocks = new Blocks(CLUSTER.context(), 3)) {
      Driver driver = new Driver(new Placement(plan), kernels, blocks, new IdentityHashMap<>());
      Held.Spread result = (Held.Spread) driver.run(plan.main(), List.of(input)).getFirst();

      assertThat(result.stored.toDebugString().lines().filter(line -> line.contains("ShuffledRDD")))
          .hasSizeLessThan(1 << 4);
      assertThat(result.stored.toDebugString()).contains("LocalCheckpointRDD");
      assertThat(blocks.kept()).isLessThanOrEqualTo(3);
      // As when an executor is lost: the last rounds are computed again from the checkpoint.
      result.stored.unpersist(true);
      assertThat((long[]) blocks.collect(result).slabs.getFirst().elements()).containsOnly(rounds);
    }
  }

  @Test
  void anArrayThatIsReadWholeIsBroadcast() {
    Program program =
        Checker.program(
            "p (in x : Array n Int, out y : Array n Int)\n z = x + 1;\n y = map (\\i -> z[n - 1 - i]) (iota n);");
    long[] x = LongStream.range(0, 20_000).toArray();

    assertThat(LocalSpark.runner(program).run(Data.of(x)).getFirst().longs())
        .startsWith(20_000, 19_999)
        .endsWith(2, 1);
  }

  @Test
  void predictionsForAClusterAreInSeconds() {
    Program program = Checker.program("p (in x : Array n Int, out r : Int)\n r = reduce (+) x;");
    Workbench workbench = Workbench.open(folder);
    Target target =
        new Target(
            Machines.PAPER.with(Parameter.P, 2).with(Parameter.UNIT, 1e-3), Map.of("n", 100L));
    Measurement measurement =
        new Measurement(workbench, program, new Inputs(program.header()), target, CLUSTER);

    Measured measured =
        measurement
            .timeWhole(
                List.of(program),
                _ -> LocalSpark.runner(program).resident(),
                new Stopwatch.Pace(0, 0, 2),
                3,
                _ -> {})
            .getFirst();

    assertThat(measured.predictedSeconds()).isEqualTo((50 + 100 + 2 + 1) * 1e-3);
    assertThat(measured.times().median()).isPositive();
  }

  @Test
  void localModesAreOnLoopbackWithNoWebPages() {
    SparkConf running = CLUSTER.context().getConf();

    assertThat(running.get("spark.driver.bindAddress")).isEqualTo("127.0.0.1");
    assertThat(CLUSTER.context().sc().env().blockManager().blockManagerId().host())
        .isEqualTo("127.0.0.1");
    assertThat(CLUSTER.context().sc().uiWebUrl().isEmpty()).isTrue();
  }

  @Test
  void aMalformedMasterIsRefused() {
    assertThatThrownBy(() -> SparkConnector.settings("spark://no-port"))
        .hasMessageContaining("spark://HOST:PORT");
  }
}
