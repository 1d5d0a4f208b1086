package fan.spark;

import fan.core.cluster.ClusterRunner;
import fan.core.data.DataFiles;
import fan.core.data.Inputs;
import fan.core.data.NpyRows;
import fan.core.run.Runner;
import fan.language.cache.CacheFolder;
import fan.language.data.Data;
import fan.language.laws.Laws;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.tree.Binding;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.plan.Plan;
import fan.plan.Planner;
import fan.plan.lower.Fidelity;
import fan.runtime.Executable;
import fan.runtime.Generated;
import fan.runtime.Slabs;
import fan.runtime.load.ClassCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A program on Spark. As in one process, the written order decides wherever a run meets an error.
 */
final class SparkRunner implements ClusterRunner {
  private final SparkCluster cluster;
  private final Program original;
  private final Version chosen;
  private @Nullable Version writtenOrder;

  /** How many runs have been repeated in the written order. */
  int repeats;

  /** A plan, and what is kept of it from run to run. */
  private final class Version {
    final Plan plan;
    final Placement placement;
    final Kernels kernels;

    Version(Plan plan, Fidelity fidelity) {
      ClassCache cache = new ClassCache(CacheFolder.standard().resolve("classes"));
      this.plan = plan;
      this.placement = new Placement(plan);
      this.kernels = new Kernels(fidelity, original.entry().span(), cache);
    }

    List<Held> run(Blocks blocks, List<Held> inputs, Map<Binding, Long> nanoseconds) {
      return new Driver(placement, kernels, blocks, nanoseconds).run(plan.main(), inputs);
    }
  }

  SparkRunner(SparkCluster cluster, Program original, Program chosen, Laws laws) {
    this.cluster = cluster;
    this.original = original;
    this.chosen = new Version(Planner.plan(chosen, laws), Generated.fidelity(chosen, original));
  }

  @Override
  public List<Diagnostic> notes() {
    return chosen.placement.notes();
  }

  @Override
  public List<Data> run(List<Data> inputs, int threads) {
    return run(
        _ -> held(inputs),
        new IdentityHashMap<>(),
        (blocks, results) -> List.copyOf(deliver(blocks, results, Map.of()).values()));
  }

  @Override
  public Map<String, Data> run(Inputs inputs, Map<String, Path> files) {
    List<Data> given = inputs.complete();
    return run(
        blocks -> {
          List<Held> held = new ArrayList<>(held(given));
          int position = 0;
          for (Header.Port port : original.header().inputs()) {
            NpyRows file = inputs.onDisk().get(port.name());
            if (file != null) {
              held.set(position, blocks.read(file));
            }
            position += width(port.type());
          }
          return held;
        },
        new IdentityHashMap<>(),
        (blocks, results) -> deliver(blocks, results, files));
  }

  @Override
  public Runner resident() {
    return new Runner() {
      @Override
      public List<Data> run(List<Data> inputs, int threads) {
        profile(inputs, threads);
        return List.of();
      }

      @Override
      public Map<Binding, Long> profile(List<Data> inputs, int threads) {
        IdentityHashMap<Binding, Long> times = new IdentityHashMap<>();
        return SparkRunner.this.run(
            _ -> cluster.resident(inputs, () -> held(inputs)), times, (_, _) -> times);
      }
    };
  }

  private <T> T run(
      Function<Blocks, List<Held>> inputs,
      Map<Binding, Long> nanoseconds,
      BiFunction<Blocks, List<Held>, T> finish) {
    return cluster.run(blocks -> {
      List<Held> given = inputs.apply(blocks);
      List<Held> results;
      try {
        results = chosen.run(blocks, given, nanoseconds);
      } catch (FanException _) {
        repeats++;
        blocks.keepOnly(given.stream());
        if (writtenOrder == null) {
          writtenOrder = new Version(Planner.inWrittenOrder(original), Fidelity.WRITTEN_ORDER);
        }
        results = writtenOrder.run(blocks, given, new IdentityHashMap<>());
      }
      return finish.apply(blocks, results);
    });
  }

  private List<Held> held(List<Data> inputs) {
    Executable.requireInputs(original, inputs);
    return Site.held(chosen.plan.main().parameters(), Slabs.of(inputs)).stream()
        .map(Held.Local.class::cast)
        .<Held>map(input -> new Held.Local(input.slabs, !input.slabs.getFirst().shape().isEmpty()))
        .toList();
  }

  /** An output's file may be an input's too, so none is replaced until all have been computed. */
  private Map<String, Data> deliver(Blocks blocks, List<Held> results, Map<String, Path> files) {
    Map<String, Data> gathered = new LinkedHashMap<>();
    Runnable writing = () -> {};
    int position = 0;
    for (Header.Port port : original.header().outputs()) {
      List<Held> own = results.subList(position, position + width(port.type()));
      position += own.size();
      Path file = files.get(port.name());
      if (file != null
          && NpyRows.canWrite(file, port.type())
          && own.getFirst() instanceof Held.Spread array) {
        Runnable others = writing;
        writing =
            () ->
                NpyRows.create(
                    file,
                    port.type(),
                    array.hollow.getFirst().shape(),
                    rows -> {
                      Blocks.write(array, rows);
                      others.run();
                    });
      } else {
        gathered.put(port.name(), Slabs.data(port.type(), blocks.slabs(own).iterator()));
      }
    }
    writing.run();
    files.forEach((name, file) -> {
      Data output = gathered.remove(name);
      if (output != null) {
        DataFiles.write(file, output);
      }
    });
    return gathered;
  }

  /** How many of a plan's values a port is. */
  private static int width(Type type) {
    return type instanceof Type.Tuple tuple
        ? tuple.components().stream().mapToInt(SparkRunner::width).sum()
        : 1;
  }
}
