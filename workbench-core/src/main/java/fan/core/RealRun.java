package fan.core;

import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.core.profile.SpeedUp;
import fan.core.profile.TraceLog;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.machine.Machines;
import fan.cost.profile.Equations;
import fan.cost.profile.Totals;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.runtime.Executable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Profiles of a program's warm runs on this computer, in the form that simulated ones have. */
public final class RealRun {
  private static final Stopwatch.Pace PACE = new Stopwatch.Pace(0.05, 4, 5);

  /** Of so many last runs, the one nearest to the median of all is shown. */
  private static final int RUNS_KEPT = 5;

  /** Each is a program to compile and warm up. */
  private static final int MOST_CUTOFFS = 6;

  private final Workbench workbench;
  private final Program program;
  private final Sample sample;
  private final Equations equations;
  private final Executable executable;

  public RealRun(Workbench workbench, Program program, Sample sample) {
    this.workbench = workbench;
    this.program = program;
    this.sample = sample;
    this.equations = workbench.equationsOf(program);
    this.executable = workbench.compile(program);
  }

  /** Its work is the median time on one thread. */
  public Profile profile(int threads) {
    List<TraceLog> logs = typicalRuns(Stream.of(1, threads).distinct().toList());
    return profile(threads, logs.getFirst().seconds(), logs.getLast());
  }

  /** The profile, with sweeps that are measured: up to so many threads, and at some thresholds. */
  public Report report(int threads) {
    List<Integer> counts =
        LongStream.concat(Simulation.doublings(threads), LongStream.of(threads))
            .distinct()
            .mapToObj(count -> (int) count)
            .toList();
    List<TraceLog> logs = typicalRuns(counts);
    double work = logs.getFirst().seconds();
    List<SpeedUp> byThreads =
        IntStream.range(0, counts.size())
            .mapToObj(each -> point(counts.get(each), work, logs.get(each)))
            .toList();
    return new Report(profile(threads, work, logs.getLast()), byThreads, byCutoff(threads, work));
  }

  private List<SpeedUp> byCutoff(int threads, double work) {
    Expr.Let root = program.root();
    if (threads == 1 || Trees.same(withThreshold(root, 0), root)) {
      return List.of();
    }
    List<Long> all = workbench.record(program, sample, Machines.PAPER).cutoffs();
    int stride = Math.ceilDiv(all.size(), MOST_CUTOFFS);
    List<SpeedUp> points = new ArrayList<>();
    for (int each = 0; each < all.size(); each += stride) {
      Program cut = program.withRoot((Expr.Let) withThreshold(root, all.get(each)));
      RealRun run = new RealRun(workbench, cut, sample);
      points.add(point(all.get(each), work, run.typicalRuns(List.of(threads)).getFirst()));
    }
    return List.copyOf(points);
  }

  /** The innermost strategy counts, so this one replaces any that the program has. */
  private static Expr withThreshold(Expr term, long threshold) {
    Expr changed = Trees.mapChildren(term, child -> withThreshold(child, threshold));
    if (changed instanceof Expr.Call call && call.skeleton() == Skeleton.DIVCON) {
      Expr size = Expr.Literal.ofInt(threshold, call.span());
      return new Expr.Call(Skeleton.USING_THRESHOLD, List.of(size, call), call.type(), call.span());
    }
    return changed;
  }

  private static SpeedUp point(long at, double work, TraceLog log) {
    return SpeedUp.of(at, work, log.seconds(), log.tasks());
  }

  /** The warm-up is traced too, since the JIT compiler drops code that has never been reached. */
  private List<TraceLog> typicalRuns(List<Integer> threadCounts) {
    List<Deque<TraceLog>> latest = new ArrayList<>();
    List<Runnable> runs = new ArrayList<>();
    for (int threads : threadCounts) {
      Deque<TraceLog> logs = new ArrayDeque<>();
      latest.add(logs);
      runs.add(() -> {
        if (logs.size() == RUNS_KEPT) {
          logs.remove();
        }
        logs.add(trace(threads));
      });
    }
    List<Times> times = Stopwatch.time(runs, PACE, _ -> {});
    List<TraceLog> typical = new ArrayList<>();
    for (Deque<TraceLog> logs : latest) {
      double median = times.get(typical.size()).median();
      typical.add(
          Collections.min(
              logs, Comparator.comparingDouble(log -> Math.abs(log.seconds() - median))));
    }
    return typical;
  }

  private TraceLog trace(int threads) {
    TraceLog log = new TraceLog(threads, equations.count() - 1);
    executable.trace(sample.inputs(), threads, log, done -> log.lap(equations.numberOf(done)));
    log.finish();
    return log;
  }

  private Profile profile(int threads, double work, TraceLog log) {
    List<String> notes = new ArrayList<>(List.of("It is a warm run, of about the median time."));
    if (log.isCut()) {
      notes.add(
          "There were too many tasks to follow, so later ones count as part of their parents.");
    }
    return new Profile(
        program,
        "%s%s, run on this computer: %d thread%s."
            .formatted(program.name(), sample.describe(), threads, threads == 1 ? "" : "s"),
        Profile.Kind.REAL,
        true,
        Math.max(threads, log.threads()),
        work,
        OptionalDouble.empty(),
        equations,
        log,
        new Totals(log, equations.count()),
        notes);
  }
}
