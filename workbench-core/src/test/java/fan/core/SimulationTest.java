package fan.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.core.chart.Figure;
import fan.core.data.Inputs;
import fan.core.profile.ChromeTrace;
import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.core.profile.ReportPage;
import fan.core.profile.SpeedUp;
import fan.core.profile.TraceLog;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Totals;
import fan.cost.record.Recorder;
import fan.cost.record.Recording;
import fan.cost.simulate.Rates;
import fan.cost.simulate.Scheduling;
import fan.cost.simulate.Scheduling.Creation;
import fan.cost.simulate.Scheduling.Realism;
import fan.cost.simulate.Scheduling.Scheduler;
import fan.cost.simulate.Simulator;
import fan.language.laws.Prover;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.plan.Plan;
import fan.plan.Planner;
import fan.runtime.Executable;
import fan.runtime.ProbedRun;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SimulationTest {
  private static final Workbench WORKBENCH = Workbench.open();
  private static final Machine PAPER = Machines.PAPER;
  private static final Machine LAPTOP = Machines.named("laptop");
  private static final Scheduling USUAL = Scheduling.DEFAULT;
  private static final Scheduling EAGER = USUAL.with(Creation.EAGER);
  private static final Scheduling FREE = USUAL.with(Realism.NO_OVERHEADS);
  private static final Scheduling IDEAL = USUAL.with(Realism.IDEAL);
  private static final String PARFACT = "divcon single fst halves (reduce (+)) (1, n)";
  private static final String FUNCTIONS =
      """
      single (low, high) = low >= high;
      halves (low, high) = let middle = (low + high) div 2 in [(low, middle), (middle + 1, high)];
      spin k = loopfor (1, k, 1) (\\v -> (3 * v + 1) mod 1000) k;
      """;

  private static Program program(String result, String expression) {
    String text =
        "%sp (in x : Array n Int, out r : %s)\n  r = %s;\n"
            .formatted(FUNCTIONS, result, expression);
    return WORKBENCH.load(new Source("p.fan", text), Entry.DEFAULT);
  }

  private static Sample sample(Program program, long n) {
    return Sample.of(
        WORKBENCH, program, new Inputs(program.header()), new Target(PAPER, Map.of("n", n)));
  }

  private static Simulation simulation(Program program, long n) {
    return new Simulation(WORKBENCH, program, sample(program, n), PAPER);
  }

  private static Simulation simulation(String result, String expression, long n) {
    return simulation(program(result, expression), n);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Int = reduce max (scanL (+) (map (\\v -> v * v + 1) x))",
        "Int = fst (reduce (+) (pair (x, reverse x))) + x[3] * x[4]",
        "Array n Int = map (reduce max) (part (2, 1) x)",
        "Array n Int = map (\\row -> row[1]) (copy n (slice (0, 64) x))",
        "Array n Int = map# (\\i v -> x[n - 1 - i] + v) (rearrange (\\i -> n - 1 - i) x)",
        "Array n Int = scanL (-) (sort x)",
        "Array 8 Int = histogram (+) 0 8 (map (\\v -> (v mod 8, 1)) (x ++ x))",
        "Array n Int = loopfor (1, 5, 1) (\\y -> y + reduce min y) x",
        "Int = reduce (+) (map (reduce max) (partFill 0 ((1, 2), (1, 1)) (grid (split 64 x))))",
        "Int = reduce max (delay (scanL (+) (delay (map abs x))))"
      })
  void onEvenWorkItAgreesWithTable1(String equation) {
    String[] sides = equation.split(" = ", 2);
    Program program = program(sides[0], sides[1]);
    Simulation simulation = simulation(program, 1024);
    for (int p : List.of(1, 2, 8, 64)) {
      Machine machine = PAPER.with("p", p).with("ts", 300).with("tw", 3).with("tcopy", 0.5);
      double table =
          WORKBENCH.cost(program, new Target(machine, Map.of("n", 1024L))).total().value();
      assertThat(simulation.profile(machine, USUAL).time())
          .as("p = %d", p)
          .isCloseTo(table, withinPercentage(1e-6));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Int = " + PARFACT,
        "Int = " + PARFACT + " using threshold 20",
        "Int = divcon (\\k -> k <= 0 or k mod 5 != 0) (max 1) iota (reduce max) 40",
        "Int = reduce max (scanL (+) (farm (spin . abs) x))",
        "Array n Int = pipe (abs, spin, \\k -> spin (k mod 70)) x",
        "Array n Int = pipe (\\k -> farm spin (iota 9), reduce (+)) x",
        "Array n Int = map (\\k -> divcon single fst halves (reduce (+)) (0, abs k)) x"
      })
  void withNoOverheadsItKeepsToTheWorkAndTheSpan(String equation) {
    String[] sides = equation.split(" = ", 2);
    Simulation simulation = simulation(sides[0], sides[1], 300);
    boolean inFixedBlocks = sides[1].startsWith("map");
    for (Machine machine : inFixedBlocks ? List.of(LAPTOP) : List.of(PAPER, LAPTOP)) {
      Profile ideal = simulation.profile(machine, IDEAL);
      double work = ideal.work();
      double span = ideal.span().orElseThrow();
      assertThat(span).isLessThan(0.8 * work).isCloseTo(ideal.time(), withinPercentage(1e-6));
      assertThat(simulation.profile(machine.with("p", 1), FREE).time())
          .isCloseTo(work, withinPercentage(1e-6));
      for (int p : List.of(2, 7, 64)) {
        assertThat(simulation.profile(machine.with("p", p), FREE).time())
            .isBetween(Math.max(work / p, span) * (1 - 1e-9), work / p + span);
      }
    }
  }

  @Test
  void theIdealMachineReducesUpATree() {
    Profile ideal = simulation("Int", "reduce (+) x", 1024).profile(PAPER, IDEAL);
    assertThat(List.of(ideal.work(), ideal.time())).containsExactly(1024.0, 11.0);
  }

  @Test
  void parfactHasABestCutoffWhichMattersMoreAtHighLatency() {
    Simulation parfact = simulation("Int", PARFACT, 1 << 14);
    Machine near = PAPER.with("p", 64).with("ts", 40);
    assertThat(gainOfTheBestCutoff(parfact.byCutoff(near.with("ts", 2000), USUAL)))
        .isGreaterThan(gainOfTheBestCutoff(parfact.byCutoff(near, USUAL)));
    Machine cheapTasks = near.with("ttask", 2).with("tswitch", 1);
    assertThat(gainOfTheBestCutoff(parfact.byCutoff(cheapTasks.with("ts", 2000), EAGER)))
        .isGreaterThan(gainOfTheBestCutoff(parfact.byCutoff(cheapTasks, EAGER)));
    for (Scheduling how : List.of(USUAL, USUAL.withCutoff(0))) {
      assertThat(parfact.profile(near, how.with(Creation.EAGER)).totals().tasks())
          .isEqualTo((1 << 15) - 1)
          .isGreaterThan(10 * parfact.profile(near, how).totals().tasks());
    }
  }

  private static double gainOfTheBestCutoff(List<SpeedUp> sweep) {
    SpeedUp best = sweep.stream().min(Comparator.comparingDouble(SpeedUp::time)).orElseThrow();
    assertThat(best.time()).isLessThan(sweep.getFirst().time()).isLessThan(sweep.getLast().time());
    return best.speedUp() / sweep.getFirst().speedUp();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reduce (+) (map (\\v -> v * v) x)",
        "reduce max (scanL (+) x) using chunk 7000",
        "reduce (+) (farm (spin . (mod 9) . (+ 200)) x)",
        "reduce (+) (farm abs x using chunk 999) using threshold 1000000",
        PARFACT + " using threshold 5000",
        PARFACT + " using seq"
      })
  void itMakesTheTasksThatTheRuntimeDoes(String expression) {
    Program program = program("Int", expression);
    TraceLog log = new TraceLog(2, 0);
    WORKBENCH.compile(program).trace(sample(program, 300_000).inputs(), 2, log, _ -> {});
    log.finish();
    assertThat(simulation(program, 300_000).profile(LAPTOP.with("p", 2), EAGER).totals().tasks())
        .isEqualTo(new Totals(log, 1).tasks());
  }

  @Test
  void theRuntimeAndTheSimulatorKeepToTheCutoffThatTheCostModelInfers() {
    Program program = program("Int", PARFACT);
    Machine local = Machines.named(Machines.LOCAL).with("p", 2);
    long cutoff =
        (long) WORKBENCH.cost(program, new Target(local, Map.of())).cutoffs().getFirst().size();
    Executable executable = WORKBENCH.compile(program);
    for (long size : List.of(cutoff - 1, cutoff)) {
      TraceLog log = new TraceLog(2, 0);
      executable.trace(sample(program, size + 1).inputs(), 2, log, _ -> {});
      log.finish();
      assertThat(new Totals(log, 1).tasks()).isEqualTo(size < cutoff ? 1 : 3);
      Profile simulated =
          simulation(program, size + 1).with(Simulation.Costs.PREDICTED).profile(local, USUAL);
      assertThat(simulated.totals().tasks()).isEqualTo(size < cutoff ? 1 : 2);
      assertThat(simulated.notes()).anyMatch(note -> note.contains("cut-off " + cutoff));
    }
  }

  @Test
  void aCutoffIsTheSameAsAThreshold() {
    Machine machine = PAPER.with("p", 16);
    Profile written =
        simulation("Int", PARFACT + " using threshold 100", 3000).profile(machine, USUAL);
    for (String other : List.of(PARFACT, PARFACT + " using threshold 1000")) {
      assertThat(simulation("Int", other, 3000).profile(machine, USUAL.withCutoff(100)).time())
          .isEqualTo(written.time());
    }
    assertThatThrownBy(() -> simulation("Int", "x[0]", 5).profile(machine, USUAL.withCutoff(9)))
        .hasMessageContaining("divides no problem");
  }

  @Test
  void aFarmBeatsBlocksOnUnevenWorkAndTheLargestFirstBeatsBoth() {
    String rising = "%s (\\i -> spin (i ^ 4)) (iota n)";
    Machine machine = PAPER.with("p", 4);
    List<Double> times =
        List.of("farm", "map").stream()
            .map(rising::formatted)
            .map(each -> simulation("Array n Int", each, 16).profile(machine, FREE).time())
            .toList();
    Profile ordered =
        simulation("Array n Int", rising.formatted("farm") + " using largestFirst (\\i -> i)", 16)
            .profile(machine, FREE);
    assertThat(times.getFirst()).isLessThan(0.6 * times.getLast());
    assertThat(ordered.time()).isLessThan(0.9 * times.getFirst());
  }

  @Test
  void aGeneratorGetsBusierAndItsExecutorsIdlerAsTheyGrow() {
    Simulation farm = simulation("Array n Int", "farm (\\_ -> spin 2000) x", 256);
    Profile few = farm.profile(PAPER.with("p", 4), USUAL.with(Scheduler.GENERATOR));
    Profile many = farm.profile(PAPER.with("p", 64), USUAL.with(Scheduler.GENERATOR));
    assertThat(few.shareOfFirst(Use.MESSAGES)).isLessThan(0.15);
    assertThat(few.shareOfOthers(Use.WORK)).isGreaterThan(0.9);
    assertThat(many.shareOfFirst(Use.MESSAGES)).isGreaterThan(0.6);
    assertThat(many.shareOfOthers(Use.WORK)).isLessThan(0.4);
  }

  @Test
  void aRunTooLongToRecordInFullKeepsItsWorkAndItsLargeTasks(@TempDir Path proofs) {
    Program program =
        program("Int", "loopfor (1, 900, 1) (\\v -> v + reduce max (iota 3)) 0 + " + PARFACT);
    Plan plan = Planner.plan(program, Prover.cachedIn(proofs));
    Recorder recorder = new Recorder(plan, WORKBENCH.equationsOf(program), Map.of(), 1000);
    assertThat(ProbedRun.attempt(program, plan, recorder.probe(), sample(program, 50_000).inputs()))
        .isTrue();
    Recording recording = recorder.finish();
    Simulator pruned =
        new Simulator(recording, Rates.COUNTED, PAPER, List.of(), IDEAL.with(Creation.EAGER));
    assertThat(recording.floor()).isPositive();
    assertThat(new Totals(pruned, 1).tasks()).isBetween(100L, 1300L);
    assertThat(pruned.work()).isEqualTo(simulation(program, 50_000).profile(PAPER, IDEAL).work());
  }

  @Test
  void timedCostsAreRememberedSoThatTheyRepeat(@TempDir Path cache) {
    Program program = program("Int", "reduce (+) x");
    List<Double> times =
        List.of(Simulation.Costs.MEASURED, Simulation.Costs.REMEMBERED).stream()
            .map(costs ->
                new Simulation(Workbench.open(cache), program, sample(program, 100), PAPER)
                    .with(costs)
                    .profile(LAPTOP, USUAL)
                    .time())
            .toList();
    assertThat(times.getFirst()).isPositive().isEqualTo(times.getLast());
  }

  @Test
  void aRunThatFailsSaysWhereAndOneWithNoWorkHasAReport() {
    assertThatThrownBy(() -> simulation("Int", "x[n]", 4))
        .isInstanceOf(FanException.class)
        .hasMessageContaining("p.fan:5:7");
    Report report = simulation("Array n Int", "scanL (+) (farm abs x)", 0).report(LAPTOP, USUAL);
    assertThat(report.profile().speedUp()).isOne();
    assertThat(ReportPage.of(report)).doesNotContain("NaN", "Infinity");
  }

  @Test
  void aPageHasEveryViewLeadsToTheEquationAndKeepsTextAsText() {
    Report report =
        simulation("Bool", "n < " + PARFACT + " -- <script>\n", 500)
            .report(PAPER, USUAL.with(Scheduler.GENERATOR));
    assertThat(report.figures(600))
        .map(Figure::title)
        .containsExactly(
            "Activity",
            "Processors",
            "Task sizes",
            "Speed-up against processors",
            "Speed-up against the cut-off",
            "Utilisation");
    assertThat(ReportPage.of(report))
        .contains("href='#equation-0'", "id='equation-0'><td><code>r = n &lt; divcon")
        .doesNotContain("<script", "http", "NaN");
  }

  @Test
  void aTraceHoldsAllTheWork() {
    Profile profile = simulation("Int", PARFACT, 500).profile(PAPER, USUAL);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ChromeTrace.write(profile, bytes);
    double work = 0;
    for (JsonNode event : JsonMapper.shared().readTree(bytes.toByteArray()).get("traceEvents")) {
      if (event.path("cat").asString("").equals("work")) {
        assertThat(event.get("ph").asString() + event.get("name").asString()).isEqualTo("Xr");
        work += event.get("dur").asDouble();
      }
    }
    assertThat(work).isCloseTo(profile.work(), withinPercentage(1e-3));
  }
}
