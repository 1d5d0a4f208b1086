package fan.core;

import fan.core.data.AtomicFile;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.profile.Equations;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Binding;
import fan.language.tree.Key;
import fan.language.tree.Program;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The seconds that each equation of a program takes on one thread of this computer, and last those
 * of the garbage collector's pauses. They are kept, so that a simulation that rests on them repeats
 * exactly.
 */
final class TimingCache {
  /** Those that count concurrent cycles stop no thread. */
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans().stream()
          .filter(collector -> !collector.getName().endsWith("Cycles"))
          .toList();

  private final Workbench workbench;
  private final Program program;
  private final Sample sample;
  private final Equations equations;
  private final Path file;

  TimingCache(Workbench workbench, Program program, Sample sample, Equations equations) {
    this.workbench = workbench;
    this.program = program;
    this.sample = sample;
    this.equations = equations;
    String text = program.contract().span().source().text();
    String question =
        List.of(SearchCache.buildTime(), program.key(), text, sample.digest()).toString();
    this.file = workbench.cacheFolder("timings").resolve(Key.ofText(question).digest() + ".txt");
  }

  Optional<double[]> recall() {
    try {
      double[] seconds =
          Source.read(file).text().lines().mapToDouble(Double::parseDouble).toArray();
      boolean whole =
          seconds.length == equations.count() + 1
              && Arrays.stream(seconds).allMatch(each -> each >= 0 && Double.isFinite(each));
      return whole ? Optional.of(seconds) : Optional.empty();
    } catch (FanException | NumberFormatException _) {
      return Optional.empty();
    }
  }

  /** The median of warm runs, shared among the equations as their own medians are. */
  double[] measure() {
    Runner runner = workbench.runner(program, program, Runner.Engine.JVM);
    List<double[]> runs = new ArrayList<>();
    Times whole =
        Stopwatch.time(List.of(() -> runs.add(lapsOf(runner))), Stopwatch.Pace.THOROUGH, _ -> {})
            .getFirst();
    List<double[]> warm = runs.subList(runs.size() - whole.runs(), runs.size());
    double[] seconds = new double[equations.count() + 1];
    Arrays.setAll(seconds, each -> Times.of(warm.stream().map(run -> run[each]).toList()).median());
    double paused = Math.min(seconds[equations.count()], whole.median() / 2);
    double scale = (whole.median() - paused) / Arrays.stream(seconds, 0, equations.count()).sum();
    Arrays.setAll(seconds, each -> each < equations.count() ? scale * seconds[each] : paused);
    remember(seconds);
    return seconds;
  }

  /**
   * What follows the last lap, such as storing an output that is a view, is the last equation's.
   */
  private double[] lapsOf(Runner runner) {
    double[] seconds = new double[equations.count() + 1];
    double pausedBefore = pausedSoFar();
    long start = System.nanoTime();
    Map<Binding, Long> laps = runner.profile(sample.inputs(), 1);
    double rest = (System.nanoTime() - start) / 1e9;
    laps.forEach((equation, nanos) -> seconds[equations.numberOf(equation)] += nanos / 1e9);
    seconds[equations.count() - 1] += Math.max(1e-9, rest - Arrays.stream(seconds).sum());
    seconds[equations.count()] = pausedSoFar() - pausedBefore;
    return seconds;
  }

  private static double pausedSoFar() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : COLLECTORS) {
      millis += collector.getCollectionTime();
    }
    return millis / 1e3;
  }

  private void remember(double[] seconds) {
    try {
      file.toFile().getParentFile().mkdirs();
      AtomicFile.write(
          file,
          Arrays.stream(seconds).mapToObj(Double::toString).collect(Collectors.joining("\n")));
    } catch (FanException _) {
      // A cache that cannot be written only means timing again next time.
    }
  }
}
