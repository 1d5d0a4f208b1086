package fan.core;

import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.MASK_OPS;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.SERIES_OPS;
import static fan.cost.machine.Parameter.SHUFFLE_OPS;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_DIVIDE;
import static fan.cost.machine.Parameter.T_EXP;
import static fan.cost.machine.Parameter.T_FAR;
import static fan.cost.machine.Parameter.T_FORK;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_MISS;
import static fan.cost.machine.Parameter.T_MOD;
import static fan.cost.machine.Parameter.T_NEAR;
import static fan.cost.machine.Parameter.T_NURSERY;
import static fan.cost.machine.Parameter.T_OP;
import static fan.cost.machine.Parameter.T_PASS;
import static fan.cost.machine.Parameter.T_SORT;
import static fan.cost.machine.Parameter.T_SQRT;
import static fan.cost.machine.Parameter.T_TRIG;
import static fan.cost.machine.Parameter.T_VECTOR;
import static fan.cost.machine.Parameter.WRITE_BYTES;

import fan.core.data.Inputs;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.formula.Numbers;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import fan.cost.machine.QuickEstimate;
import fan.language.data.Data;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * Measures a computer's fork/join parameters. Each has a probe: a program of a line or two whose
 * time depends mostly on it. The parameter gets the value at which the model predicts the probe's
 * median time, so it takes in what the compiler, the JIT and the collector add.
 */
public final class Calibration {
  private static final Stopwatch.Pace PACE = new Stopwatch.Pace(0.02, 3, 17);
  private static final double SHARE_OF_COMPILING = 0.2;

  /** A parameter stays within this factor of its estimate, as beyond it lies noise. */
  private static final double WIDEST = 8;

  private static final int HALVINGS = 20;
  private static final int SHORT = 1 << 12;

  /** More coins than a branch predictor can learn by heart. */
  private static final int LONG = 1 << 18;

  private static final String SUM = "reduce (+) x";

  /** What leaves a branch takes fresh memory. */
  private static final String FRESH = "(if n > 1 then map (+ 1) x else x)[n - 1]";

  /** Its result is an expression of the {@code n} Reals {@code x}, which are from 0 to 1. */
  record Probe(Parameter parameter, int n, int threads, String result) {
    Program program(Workbench workbench) {
      String text = "probe (in x : Array n Real, out r : Real)\n  r = " + result + ";";
      return workbench.load(new Source(parameter.spelling(), text), Entry.DEFAULT);
    }

    Quantity cost(Workbench workbench, Program program, Machine machine) {
      Target target = new Target(machine.with(P, threads), Map.of("n", (long) n));
      return workbench.cost(program, target).total();
    }
  }

  private final Workbench workbench;
  private final Machine estimate;
  final List<Probe> probes;
  final List<Program> programs = new ArrayList<>();

  private final List<Runnable> runs = new ArrayList<>();
  private final List<Double> quickest = new ArrayList<>();

  /** It starts from the estimate. */
  public Calibration(Workbench workbench, Machine estimate) {
    this.workbench = workbench;
    this.estimate = estimate;
    this.probes = probesOf(estimate);
    probes.forEach(probe -> programs.add(probe.program(workbench)));
  }

  /** Each comes after those of the other parameters that it depends on most. */
  private static List<Probe> probesOf(Machine machine) {
    int all = (int) machine.get(P);
    int near = (int) machine.get(NEAR_CACHE) / Long.BYTES;
    int far = (int) Math.min(3.0 * near, machine.get(FAR_CACHE) / 4 / Long.BYTES);
    int beyond = QuickEstimate.wordsBeyond((long) machine.get(FAR_CACHE));
    String polynomials =
        "let a = (v * v + 0.5) * v - 0.25 in let b = (a * 0.3 + v) * (a - 0.7) in ";
    String mix = polynomials + "if a > b then a * v + b else abs (b - v) * a";
    return List.of(
        new Probe(T_OP, SHORT, 1, inOrder(polynomials + "abs (b - v) * a + (b * v - a)")),
        new Probe(T_VECTOR, SHORT * 4, 1, inLanes(mix)),
        new Probe(T_DIVIDE, SHORT * 4, 1, inLanes("1 / (v + 1)")),
        new Probe(T_SQRT, SHORT * 4, 1, inLanes("sqrt v")),
        new Probe(
            MASK_OPS,
            SHORT * 4,
            1,
            inLanes("max (min v 0.7) (if v < 0.3 then 0.2 else min (1 - v) 0.6)")),
        new Probe(SERIES_OPS, SHORT, 1, inLanes("exp (-v) * log (v + 1) + sin (3 * v)")),
        new Probe(T_MOD, SHORT, 1, inOrder("real ((floor (v * 1e6) mod (n - 1)) mod (n - 9))")),
        new Probe(T_EXP, SHORT, 1, inOrder("exp v + log (v + 1)")),
        new Probe(T_TRIG, SHORT, 1, inOrder("sin v + cos (9 * v)")),
        new Probe(T_NEAR, near / 4, 1, SUM),
        new Probe(T_FAR, far, 1, SUM),
        new Probe(T_MEMORY, beyond, 1, SUM),
        new Probe(T_BUS, beyond, all, SUM),
        new Probe(SHUFFLE_OPS, SHORT * 4, 1, "(scanL (+) x)[n - 1]"),
        new Probe(WRITE_BYTES, beyond / 3, all, "(map (+ 1) x)[n - 1]"),
        new Probe(T_MISS, LONG, 1, "fold (\\s v -> v - s) 0 (delay (filter (< 0.5) x))"),
        new Probe(T_ALLOC, beyond / 2, all, FRESH),
        new Probe(T_NURSERY, 2 * LONG, all, FRESH),
        new Probe(T_SORT, LONG / 4, 1, "(sort x)[0]"),
        new Probe(T_PASS, 4, 1, "(loopfor (1, 1000, 1) (\\y -> map (+ y[0]) x) x)[0]"),
        new Probe(T_FORK, LONG / 4, all, inLanes(mix)));
  }

  /** A subtraction is not associative, so the elements are taken one at a time. */
  private static String inOrder(String function) {
    return "fold (\\s v -> (" + function + ") - s) 0 x";
  }

  private static String inLanes(String function) {
    return "reduce (+) (delay (map (\\v -> " + function + ") x))";
  }

  /** Each call times the probes anew, and each probe's quickest call so far counts. */
  public Machine measure(DoubleConsumer progress) {
    if (runs.isEmpty()) {
      compile(share -> progress.accept(SHARE_OF_COMPILING * share));
      probes.forEach(_ -> quickest.add(Double.MAX_VALUE));
    }
    List<Times> times =
        Stopwatch.time(
            runs,
            PACE,
            share -> progress.accept(SHARE_OF_COMPILING + (1 - SHARE_OF_COMPILING) * share));
    for (int each = 0; each < times.size(); each++) {
      quickest.set(each, Math.min(quickest.get(each), times.get(each).median()));
    }
    return fit(quickest);
  }

  private void compile(DoubleConsumer progress) {
    Map<Integer, List<Data>> inputs = new HashMap<>();
    for (Probe probe : probes) {
      Program program = programs.get(runs.size());
      Runner runner = workbench.runner(program, program, Runner.Engine.JVM);
      List<Data> input =
          inputs.computeIfAbsent(
              probe.n(),
              n -> new Inputs(program.header()).completeRandomly(Map.of("n", (long) n), n));
      runs.add(() -> runner.run(input, probe.threads()));
      progress.accept((double) runs.size() / probes.size());
    }
  }

  /** The machine on which the probes are predicted to take these times. */
  Machine fit(List<Double> seconds) {
    Machine machine = estimate;
    for (int round = 0; round < 3 * probes.size(); round++) {
      int each = round % probes.size();
      Probe probe = probes.get(each);
      Quantity cost = probe.cost(workbench, programs.get(each), machine);
      machine = machine.with(probe.parameter(), solve(cost, probe.parameter(), seconds.get(each)));
    }
    String description = "This computer, as `fan calibrate` measured it.";
    return new Machine(
        machine.name(), description, machine.model(), machine.parameters(), Map.of());
  }

  /** The estimate stands where the parameter makes no difference, as forks do on one core. */
  private double solve(Quantity cost, Parameter parameter, double seconds) {
    double low = estimate.get(parameter) / WIDEST;
    double high = estimate.get(parameter) * WIDEST;
    if (cost.with(parameter.symbol(), low).value() == cost.with(parameter.symbol(), high).value()) {
      return estimate.get(parameter);
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
      double middle = Math.sqrt(low * high);
      if (cost.with(parameter.symbol(), middle).value() > seconds) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return Numbers.rounded(low);
  }
}
