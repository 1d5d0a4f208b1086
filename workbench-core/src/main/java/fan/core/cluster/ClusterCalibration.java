package fan.core.cluster;

import fan.core.Entry;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.core.data.Inputs;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.machine.Machine;
import fan.cost.machine.MachineFile;
import fan.cost.machine.Machines;
import fan.cost.machine.Model;
import fan.cost.machine.Parameter;
import fan.language.data.Data;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** Finds the parameters of the paper's Table 1 for a cluster, by timing the table's skeletons. */
public record ClusterCalibration(Workbench workbench, Cluster cluster) {
  private static final String TOTAL = "total (in x : Array n Int, out r : Int)\n r = reduce (+) x;";
  private static final String ROW_TOTAL =
      "total (in x : Array n (Array w Int), out r : Array w Int)\n r = reduce (+) x;";

  private static final String SWEEP =
      "sweep (in x : Array n Int, out r : Int)\n r = reduce max (delay (map (\\v -> v * v + v) x));";
  private static final String STORE =
      "store (in x : Array n Int, out y : Array n Int)\n y = map (\\v -> v * v + v + 1) x;";

  /** For each element, in either of the two. */
  private static final int OPERATIONS = 3;

  private static final long MOST_ELEMENTS_IN_A_BLOCK = 1 << 24;
  private static final long MOST_WORDS_IN_A_MESSAGE = 1 << 19;

  /** What the driver makes up for one probe, in all. */
  private static final long MOST_ELEMENTS = 1 << 25;

  /** The saved machine {@code spark} if it is this cluster's; else that is measured and saved. */
  public Machine recall(DoubleConsumer progress) {
    if (Files.exists(Machines.sparkFile())) {
      Machine saved = Machines.named(Machines.SPARK);
      if (saved.description().equals(description())) {
        return saved;
      }
    }
    Machine measured = measure(progress);
    save(measured);
    return measured;
  }

  /** As the machine {@code spark}. */
  public static Path save(Machine machine) {
    Path file = Machines.sparkFile();
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
    } catch (IOException e) {
      throw new FanException(file + ": cannot be written (" + e.getMessage() + ")", e);
    }
    AtomicFile.write(file, MachineFile.print(machine));
    return file;
  }

  /** Each parameter is what one probe takes beyond another that does not have that cost. */
  public Machine measure(DoubleConsumer progress) {
    long p = cluster.processors();
    long block = Math.min(MOST_ELEMENTS_IN_A_BLOCK, MOST_ELEMENTS / p);
    long words = Math.min(MOST_WORDS_IN_A_MESSAGE, MOST_ELEMENTS / p);
    List<Data> small = inputs(TOTAL, Map.of("n", p));
    List<Data> large = inputs(TOTAL, Map.of("n", p * block));
    List<Runnable> probes =
        List.of(
            probe(TOTAL, small),
            probe(SWEEP, large),
            probe(STORE, large),
            probe(ROW_TOTAL, inputs(ROW_TOTAL, Map.of("n", p, "w", words))));
    List<Double> seconds = Stopwatch.time(probes, progress).stream().map(Times::median).toList();
    double unit = beyond(seconds.get(1), seconds.getFirst()) / (OPERATIONS * block);
    double store = beyond(seconds.get(2), seconds.get(1)) / block;
    // The table's reduce has log p phases, each of which starts a message.
    double phases = Math.max(1, Math.log((double) p) / Math.log(2));
    double start = seconds.getFirst() / phases;
    double word = beyond(seconds.getLast(), seconds.getFirst()) / phases / words;
    return new Machine(
        Machines.SPARK,
        description(),
        Model.MESSAGE_PASSING,
        Map.of(
            Parameter.P,
            (double) p,
            Parameter.TS,
            rounded(start / unit),
            Parameter.TW,
            rounded(word / unit),
            Parameter.TSTORE,
            rounded(store / unit),
            Parameter.UNIT,
            rounded(unit)),
        Map.of());
  }

  /** Noise must not make it zero, or less. */
  private static double beyond(double large, double small) {
    return Math.max(large - small, 0.01 * large);
  }

  private String description() {
    return "Measured on Spark at %s, with %d cores."
        .formatted(cluster.master(), cluster.processors());
  }

  private static double rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue();
  }

  private Program program(String text) {
    return workbench.load(new Source("probe.fan", text), Entry.DEFAULT);
  }

  private List<Data> inputs(String text, Map<String, Long> sizes) {
    return new Inputs(program(text).header()).completeRandomly(sizes, 0);
  }

  private Runnable probe(String text, List<Data> inputs) {
    Program program = program(text);
    Runner runner = workbench.runner(program, program, cluster).resident();
    return () -> runner.run(inputs, 1);
  }
}
