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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Profiles of a program's warm runs on this computer, in the form that simulated ones have. */
public final class RealRun {
  static final Stopwatch.Pace PACE = new Stopwatch.Pace(0.05, 4, 5);

  /** The median of so many is shown. */
  private static final int TRACED_RUNS = 3;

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
    return profile(threads, secondsOn(List.of(1, threads)).getFirst());
  }

  /** The profile, with sweeps that are measured: up to so many threads, and at some thresholds. */
  public Report report(int threads) {
    List<Integer> counts =
        LongStream.concat(Simulation.doublings(threads), LongStream.of(threads))
            .distinct()
            .mapToObj(count -> (int) count)
            .toList();
    List<Double> seconds = secondsOn(counts);
    double work = seconds.getFirst();
    List<SpeedUp> byThreads =
        IntStream.range(0, counts.size())
            .mapToObj(each -> point(counts.get(each), work, seconds.get(each), counts.get(each)))
            .toList();
    return new Report(profile(threads, work), byThreads, byCutoff(threads, work));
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
      points.add(
          run.point(all.get(each), work, run.secondsOn(List.of(threads)).getFirst(), threads));
    }
    return points;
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

  private SpeedUp point(long at, double work, double seconds, int threads) {
    return SpeedUp.of(at, work, seconds, trace(threads).tasks());
  }

  private List<Double> secondsOn(List<Integer> threadCounts) {
    List<Runnable> runs =
        threadCounts.stream()
            .<Runnable>map(threads -> () -> executable.run(sample.inputs(), threads))
            .toList();
    return Stopwatch.time(runs, PACE, _ -> {}).stream().map(Times::median).toList();
  }

  private TraceLog trace(int threads) {
    TraceLog log = new TraceLog(threads, equations.count() - 1);
    executable.trace(sample.inputs(), threads, log, done -> log.lap(equations.numberOf(done)));
    log.finish();
    return log;
  }

  private Profile profile(int threads, double work) {
    TraceLog log =
        Stream.generate(() -> trace(threads))
            .limit(TRACED_RUNS)
            .sorted(Comparator.comparingDouble(TraceLog::seconds))
            .toList()
            .get(TRACED_RUNS / 2);
    List<String> notes = new ArrayList<>();
    notes.add("It is the median of %d warm runs that were traced.".formatted(TRACED_RUNS));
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
