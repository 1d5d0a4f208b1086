package fan.core;

import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterCalibration;
import fan.core.data.Inputs;
import fan.core.measure.Series;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.Estimate;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.language.data.Data;
import fan.language.tree.Binding;
import fan.language.tree.Program;
import fan.rewrite.rule.Lazy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sets predicted beside measured times, for versions of one program on the same inputs. */
public final class Measurement {
  private static final int MOST_PROFILES = 9;

  private final Workbench workbench;
  private final Program original;
  private final Target asked;
  private final Machine timed;
  private final @Nullable Cluster cluster;
  private final List<Data> inputs;

  /** Counting may run the program, which a caller that only wants the inputs must not pay for. */
  private final Lazy<SortedMap<String, Double>> observed;

  /** Sizes that neither the inputs nor the target give are made as large as is quick to run. */
  public Measurement(Workbench workbench, Program original, Inputs given, Target target) {
    this(workbench, original, given, target, null);
  }

  /** With a cluster, the runs are there, and the predictions for a machine whose unit is known. */
  public Measurement(
      Workbench workbench,
      Program original,
      Inputs given,
      Target target,
      @Nullable Cluster cluster) {
    this.cluster = cluster;
    this.workbench = workbench;
    this.original = original;
    Machine named = target.machine();
    if (cluster == null) {
      this.timed = named.predictsSeconds() ? named : Machines.named(Machines.LOCAL);
    } else {
      this.timed =
          named.secondsInAUnit() > 0
              ? named
              : new ClusterCalibration(workbench, cluster).recall(_ -> {});
    }
    Sample sample = Sample.of(workbench, original, given, new Target(timed, target.sizes()));
    Map<String, Long> sizes = sample.sizes();
    this.inputs = sample.inputs();
    this.asked = new Target(target.machine(), sizes);
    this.observed = new Lazy<>(() -> workbench.observe(original, new Target(timed, sizes), inputs));
  }

  /** The trips, yields, sizes and calls that were counted on the inputs, by name. */
  public SortedMap<String, Double> observed() {
    return observed.get();
  }

  /** Every size that the runs will have. */
  public Map<String, Long> sizes() {
    return asked.sizes();
  }

  /** The target with those sizes and counts: what to optimize for. */
  public Target target() {
    return new Target(asked.machine().with(observed()), sizes());
  }

  /** The given inputs, and seeded random ones for the rest. */
  public List<Data> inputs() {
    return inputs;
  }

  /**
   * Times each version. Predictions are for the target's machine, or for {@code local} where that
   * does not count in seconds, with no more processors than there are threads.
   */
  public List<Measured> time(
      List<Program> versions, Runner.Engine engine, int threads, DoubleConsumer progress) {
    IdentityHashMap<Program, Runner> runners = new IdentityHashMap<>();
    Function<Program, Runner> runnerOf =
        version ->
            runners.computeIfAbsent(
                version,
                _ ->
                    cluster == null
                        ? workbench.runner(original, version, engine)
                        : workbench.runner(original, version, cluster).resident());
    List<Measured> wholes =
        timeWhole(versions, runnerOf, Stopwatch.Pace.THOROUGH, threads, progress);
    List<Measured> measured = new ArrayList<>();
    for (Program version : versions) {
      Measured whole = wholes.get(measured.size());
      List<Map<Binding, Double>> profiles =
          profile(runnerOf.apply(version), threads, whole.times());
      measured.add(
          new Measured(
              whole.predictedSeconds(),
              whole.times(),
              whole.firstRunSeconds(),
              equations(estimate(version, threads), profiles)));
    }
    return measured;
  }

  /** The same without the equations, on runners that the caller may keep for other inputs. */
  public List<Measured> timeWhole(
      List<Program> versions,
      Function<Program, Runner> runnerOf,
      Stopwatch.Pace pace,
      int threads,
      DoubleConsumer progress) {
    List<Runnable> runs = new ArrayList<>();
    List<Double> firstRuns = new ArrayList<>();
    for (Program version : versions) {
      long start = System.nanoTime();
      Runner runner = runnerOf.apply(version);
      runs.add(() -> runner.run(inputs, threads));
      runs.getLast().run();
      firstRuns.add((System.nanoTime() - start) / 1e9);
    }
    List<Times> times = Stopwatch.time(runs, pace, progress);
    return IntStream.range(0, versions.size())
        .mapToObj(each ->
            new Measured(
                timed.secondsInAUnit() * estimate(versions.get(each), threads).total().value(),
                times.get(each),
                firstRuns.get(each),
                List.of()))
        .toList();
  }

  private Estimate estimate(Program version, int threads) {
    Machine machine =
        threads == Runner.allThreads()
            ? timed
            : timed.with(Parameter.P, Math.min(threads, timed.get(Parameter.P)));
    return workbench.cost(version, new Target(machine.with(observed()), sizes()));
  }

  /** The first profile makes the JIT start again, so these get a warm-up too, if they are brief. */
  private List<Map<Binding, Double>> profile(Runner runner, int threads, Times times) {
    if (times.median() > Sample.COMFORTABLE_SECONDS) {
      return List.of(profileOnce(runner, threads, times));
    }
    Deque<Map<Binding, Double>> latest = new ArrayDeque<>();
    Runnable run =
        () -> {
          latest.add(profileOnce(runner, threads, times));
          if (latest.size() > MOST_PROFILES) {
            latest.remove();
          }
        };
    Stopwatch.time(List.of(run), Stopwatch.Pace.BRISK, _ -> {});
    return List.copyOf(latest);
  }

  /**
   * Each equation's share of one run, in seconds of the median run. These few runs may be slower
   * than the many that were timed, and the parts must not come to more than the whole.
   */
  private Map<Binding, Double> profileOnce(Runner runner, int threads, Times times) {
    long start = System.nanoTime();
    Map<Binding, Long> laps = runner.profile(inputs, threads);
    double scale = times.median() / (double) (System.nanoTime() - start);
    IdentityHashMap<Binding, Double> seconds = new IdentityHashMap<>();
    laps.forEach((equation, nanos) -> seconds.put(equation, nanos * scale));
    return seconds;
  }

  private static List<Measured.Equation> equations(
      Estimate estimate, List<Map<Binding, Double>> profiles) {
    List<Measured.Equation> equations = new ArrayList<>();
    for (Estimate.Equation equation : estimate.equations()) {
      List<Double> seconds =
          profiles.stream().map(profile -> profile.getOrDefault(equation.binding(), 0.0)).toList();
      double median = Times.of(seconds).median();
      if (median > 0) {
        double predicted = estimate.machine().secondsInAUnit() * equation.cost().value();
        equations.add(new Measured.Equation(equation.name(), predicted, median));
      }
    }
    return equations;
  }

  /** Times each version on each count of threads. */
  public List<Series> sweep(
      List<Series.Version> versions,
      Runner.Engine engine,
      List<Integer> threadCounts,
      DoubleConsumer progress) {
    List<Program> programs = versions.stream().map(Series.Version::program).toList();
    List<Series> sweep = new ArrayList<>();
    for (int threads : threadCounts) {
      int done = sweep.size();
      List<Series.Row> rows = new ArrayList<>();
      for (Measured measured :
          time(
              programs,
              engine,
              threads,
              share -> progress.accept((done + share) / threadCounts.size()))) {
        int at = rows.size();

        double speedUp =
            done == 0 ? 1 : sweep.getFirst().rows().get(at).seconds() / measured.times().median();
        double efficiency = speedUp * threadCounts.getFirst() / threads;
        rows.add(new Series.Row(versions.get(at), measured, speedUp, efficiency));
      }
      sweep.add(new Series(sizes(), threads, rows));
    }
    return sweep;
  }
}
