package fan.studies;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Sample;
import fan.core.Simulation;
import fan.core.Study;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.Inputs;
import fan.core.profile.Profile;
import fan.core.profile.SpeedUp;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.cost.simulate.Scheduling;
import fan.cost.simulate.Scheduling.Creation;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** How quick the simulator is, what it says of {@code parfact}, and how true it is to real runs. */
public final class SimulatorBenchmark {
  private static final List<String> TASK_STUDIES =
      List.of("mergesort", "primes", "block-product", "queens", "parfact", "unbal", "ray-tracer");
  private static final Scheduling EAGER = Scheduling.DEFAULT.with(Creation.EAGER);

  /** Simulating and measuring take turns, so that a change in the computer's load falls on both. */
  private static final int ROUNDS = 5;

  private final Workbench workbench = Workbench.open();

  private SimulatorBenchmark() {}

  /**
   * Each argument is {@code speed}, {@code cutoff} or a case study. With none, it does them all.
   */
  public static void main(String[] arguments) {
    SimulatorBenchmark benchmark = new SimulatorBenchmark();
    if (arguments.length == 0) {
      benchmark.speed();
      benchmark.cutoff();
      TASK_STUDIES.forEach(benchmark::accuracy);
    }
    for (String argument : arguments) {
      switch (argument) {
        case "speed" -> benchmark.speed();
        case "cutoff" -> benchmark.cutoff();
        default -> benchmark.accuracy(argument);
      }
    }
  }

  private static Study study(String name) {
    return Gallery.studies().stream()
        .filter(study -> study.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no case study " + name));
  }

  private Sample sample(Program program, Map<String, Long> sizes) {
    return Sample.of(
        workbench, program, new Inputs(program.header()), new Target(Machines.PAPER, sizes));
  }

  private Simulation parfact(long n) {
    Program program = workbench.load(study("parfact").program(), Entry.DEFAULT);
    return new Simulation(workbench, program, sample(program, Map.of("n", n)), Machines.PAPER);
  }

  /** Once, in a cold JVM, as a user meets it. */
  private void speed() {
    long start = System.nanoTime();
    Simulation simulation = parfact(500_001);
    long recorded = System.nanoTime();
    Profile profile = simulation.profile(Machines.PAPER.with(Parameter.P, 1024), EAGER);
    System.out.printf(
        "%d tasks on %d processors: compiled and recorded in %s, replayed in %s%n",
        profile.totals().tasks(),
        profile.processors(),
        Numbers.formatSeconds((recorded - start) / 1e9),
        Numbers.formatSeconds((System.nanoTime() - recorded) / 1e9));
  }

  private void cutoff() {
    Simulation simulation = parfact(1 << 18);
    for (double latency : List.of(40.0, 400.0, 4000.0, 32768.0)) {
      Machine machine = Machines.PAPER.with(Parameter.P, 64).with(Parameter.TS, latency);
      for (Scheduling how : List.of(Scheduling.DEFAULT, EAGER)) {
        List<SpeedUp> sweep = simulation.byCutoff(machine, how);
        SpeedUp finest = sweep.getFirst();
        SpeedUp best = sweep.stream().min(Comparator.comparingDouble(SpeedUp::time)).orElseThrow();
        System.out.printf(
            "ts %5.0f %-16s finest: speed-up %5.2f, %6d tasks; best of %d to %d: %6d, speed-up %5.2f (%.1fx)%n",
            latency,
            how.creation(),
            finest.speedUp(),
            finest.tasks(),
            finest.at(),
            sweep.getLast().at(),
            best.at(),
            best.speedUp(),
            best.speedUp() / finest.speedUp());
      }
    }
  }

  /** The simulator sees runs on one thread only, and is set beside runs on all of them. */
  private void accuracy(String name) {
    Study study = study(name);
    Program program = workbench.load(study.program(), Entry.DEFAULT);
    Sample sample = sample(program, study.sizes());
    Machine local = Machines.named(Machines.LOCAL);
    Simulation simulation = new Simulation(workbench, program, sample, local);
    Runner runner = workbench.runner(program, program, Runner.Engine.JVM);
    int threads = (int) local.get(Parameter.P);
    List<Runnable> run = List.of(() -> runner.run(sample.inputs(), threads));
    List<Double> alone = new ArrayList<>();
    List<Double> simulated = new ArrayList<>();
    List<Double> measured = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      Profile profile =
          simulation.with(Simulation.Costs.MEASURED).profile(local, Scheduling.DEFAULT);
      alone.add(profile.work());
      simulated.add(profile.time());
      measured.add(Stopwatch.time(run, _ -> {}).getFirst().median());
    }
    System.out.printf(
        "%-20s one thread %9s; on %d: simulated %9s, measured %9s, error %+4.0f%%%n",
        name,
        Numbers.formatSeconds(median(alone)),
        threads,
        Numbers.formatSeconds(median(simulated)),
        Numbers.formatSeconds(median(measured)),
        100 * (median(simulated) / median(measured) - 1));
  }

  private static double median(List<Double> seconds) {
    return Times.of(seconds).median();
  }
}
