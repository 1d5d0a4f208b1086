package fan.core;

import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.core.profile.SpeedUp;
import fan.cost.Cutoff;
import fan.cost.Estimate;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.cost.profile.Totals;
import fan.cost.record.Recording;
import fan.cost.simulate.Rates;
import fan.cost.simulate.Scheduling;
import fan.cost.simulate.Scheduling.Creation;
import fan.cost.simulate.Scheduling.Realism;
import fan.cost.simulate.Simulator;
import fan.language.source.FanException;
import fan.language.tree.Program;
import fan.rewrite.rule.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One recorded run of a program, which can be replayed on any machine. The same question always
 * gets the same answer. It may be shared between threads, which should have large stacks.
 */
public final class Simulation {
  private static final long FEWEST_SWEPT = 64;

  /** Where the seconds come from that an equation's work takes on a fork/join machine. */
  public enum Costs {
    /** From the cost model's time for an operation of that equation, on that machine. */
    PREDICTED,
    /** From runs on one thread of this computer, which are timed once and then kept on disk. */
    REMEMBERED,
    /** The same, but timed afresh. */
    MEASURED
  }

  private final Workbench workbench;
  private final Program program;
  private final Sample sample;
  private final Recording recording;
  private final @Nullable Costs costs;
  private final Lazy<Rates> timed;

  /**
   * Runs the program once, on the calling thread.
   *
   * @param settings a machine that gives the cost {@code t_f} of an {@code extern}, if any does
   * @throws FanException if the run fails
   */
  public Simulation(Workbench workbench, Program program, Sample sample, Machine settings) {
    this(workbench, program, sample, workbench.record(program, sample, settings), null);
  }

  private Simulation(
      Workbench workbench,
      Program program,
      Sample sample,
      Recording recording,
      @Nullable Costs costs) {
    this.workbench = workbench;
    this.program = program;
    this.sample = sample;
    this.recording = recording;
    this.costs = costs;
    this.timed = new Lazy<>(this::timedRates);
  }

  /** Unless this says otherwise, costs are remembered for {@code local} and else predicted. */
  public Simulation with(Costs changed) {
    return new Simulation(workbench, program, sample, recording, changed);
  }

  public Profile profile(Machine machine, Scheduling scheduling) {
    if (scheduling.cutoff().isPresent() && recording.cutoffs().isEmpty()) {
      throw new FanException(
          null,
          "this run of `%s` divides no problem, so there is nothing for a cut-off to act on"
              .formatted(program.name()));
    }
    List<Cutoff> cutoffs = cutoffs(machine);
    Simulator simulator = new Simulator(recording, rates(machine), machine, cutoffs, scheduling);
    Totals totals = new Totals(simulator, recording.equations().count());
    boolean ideal = scheduling.realism() == Realism.IDEAL;
    return new Profile(
        program,
        describe(machine, scheduling, simulator.makesTasks()),
        ideal
            ? Profile.Kind.IDEAL
            : scheduling.hasGenerator() ? Profile.Kind.GENERATOR : Profile.Kind.STEALING,
        machine.predictsSeconds(),
        ideal ? totals.processorsUsed() : (int) machine.get(Parameter.P),
        simulator.work(),
        OptionalDouble.of(simulator.span()),
        recording.equations(),
        simulator,
        totals,
        notes(machine, simulator, simulator.keepsCutoffs() ? cutoffs : List.of()));
  }

  /** The profile, and both sweeps. */
  public Report report(Machine machine, Scheduling scheduling) {
    return swept(profile(machine, scheduling), machine, scheduling);
  }

  /** The same, from a profile that has been made in this way. */
  public Report swept(Profile profile, Machine machine, Scheduling scheduling) {
    return new Report(
        profile,
        scheduling.realism() == Realism.IDEAL ? List.of() : byProcessors(machine, scheduling),
        byCutoff(machine, scheduling));
  }

  /** On 1, 2, 4, ... processors: up to the machine's own count, and at least to 64. */
  public List<SpeedUp> byProcessors(Machine machine, Scheduling scheduling) {
    Rates rates = rates(machine);
    long own = (long) machine.get(Parameter.P);
    return LongStream.concat(doublings(Math.max(own, FEWEST_SWEPT)), LongStream.of(own))
        .distinct()
        .sorted()
        .mapToObj(p -> point(p, rates, machine.with(Parameter.P, (double) p), scheduling))
        .toList();
  }

  static LongStream doublings(long most) {
    return LongStream.iterate(1, count -> count <= most, count -> 2 * count);
  }

  /** With thresholds from dividing every problem to dividing none. */
  public List<SpeedUp> byCutoff(Machine machine, Scheduling scheduling) {
    Rates rates = rates(machine);
    return recording.cutoffs().stream()
        .map(cutoff -> point(cutoff, rates, machine, scheduling.withCutoff(cutoff)))
        .toList();
  }

  private SpeedUp point(long at, Rates rates, Machine machine, Scheduling scheduling) {
    Simulator simulator = new Simulator(recording, rates, machine, cutoffs(machine), scheduling);
    Totals totals = new Totals(simulator, recording.equations().count());
    return SpeedUp.of(at, simulator.work(), totals.time(), totals.tasks());
  }

  private List<Cutoff> cutoffs(Machine machine) {
    return workbench.cost(program, new Target(machine, sample.sizes())).cutoffs();
  }

  private boolean isTimed(Machine machine) {
    return costs == null ? machine.name().equals(Machines.LOCAL) : costs != Costs.PREDICTED;
  }

  private Rates rates(Machine machine) {
    if (!machine.predictsSeconds()) {
      return Rates.COUNTED;
    }
    return isTimed(machine) ? timed.get() : predictedRates(machine);
  }

  private Rates timedRates() {
    TimingCache cache = new TimingCache(workbench, program, sample, recording.equations());
    double[] seconds =
        costs == Costs.MEASURED ? cache.measure() : cache.recall().orElseGet(cache::measure);
    return Rates.spreading(recording, equation -> seconds[equation], seconds[seconds.length - 1]);
  }

  /** The model guesses at trips and recursions, so only its time for each operation is used. */
  private Rates predictedRates(Machine machine) {
    List<Estimate.Equation> seconds = onOneProcessor(machine);
    List<Estimate.Equation> operations = onOneProcessor(countingMachine(machine));
    return Rates.spreading(
        recording,
        equation -> {
          double guessed = operations.get(equation).cost().value();
          double recorded = recording.operationsOf(equation);
          double rough = recorded * machine.get(Parameter.T_OP);
          double time =
              seconds.get(equation).cost().value() * (guessed > 0 ? recorded / guessed : 1);
          return Double.isFinite(time) && time > 0 ? time : rough;
        },
        0);
  }

  private static Machine countingMachine(Machine machine) {
    return Machines.PAPER.with(Parameter.TS, 0).with(Parameter.TW, 0).with(machine.settings());
  }

  private List<Estimate.Equation> onOneProcessor(Machine machine) {
    return workbench
        .cost(program, new Target(machine.with(Parameter.P, 1), sample.sizes()))
        .equations();
  }

  private String describe(Machine machine, Scheduling scheduling, boolean makesTasks) {
    List<String> parts = new ArrayList<>();
    if (scheduling.realism() == Realism.IDEAL) {
      parts.add("any number of processors");
    } else {
      parts.add("p = " + Numbers.format(machine.get(Parameter.P)));
      if (scheduling.hasGenerator()) {
        parts.add("a generator and executors");
      } else if (makesTasks) {
        boolean eager = scheduling.creation() == Creation.EAGER;
        parts.add("work stealing, " + (eager ? "eager tasks" : "evaluate-and-die"));
      }
    }
    if (scheduling.realism() != Realism.FULL) {
      parts.add("no overheads");
    }
    if (scheduling.priorities()) {
      parts.add("priorities");
    }
    scheduling.cutoff().ifPresent(cutoff -> parts.add("threshold " + cutoff));
    return "%s%s, simulated on %s: %s."
        .formatted(program.name(), sample.describe(), machine.name(), String.join(", ", parts));
  }

  private List<String> notes(Machine machine, Simulator simulator, List<Cutoff> cutoffs) {
    List<String> notes = new ArrayList<>();
    cutoffs.stream().filter(Cutoff::isInferred).forEach(each -> notes.add(each.describe(machine)));
    if (machine.predictsSeconds()) {
      notes.add(
          isTimed(machine)
              ? "Each equation's work was timed on one thread of this computer."
              : "Each equation's work is counted, at the cost model's time for an operation.");
    }
    double paused = rates(machine).paused();
    if (paused > 0) {
      notes.add(
          "Collecting garbage stops every processor for %s in all, an overhead that is put at the end."
              .formatted(Numbers.formatSeconds(paused)));
    }
    if (recording.floor() > 0) {
      notes.add(
          "The run was too long to record in full: parts of under %s operations are not divided, and send no messages."
              .formatted(Numbers.format(recording.floor())));
    }
    if (simulator.finest() > 1) {
      notes.add(
          "Passes are cut no finer than %d elements, so their span could be shorter."
              .formatted(simulator.finest()));
    }
    return notes;
  }
}
