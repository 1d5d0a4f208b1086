package fan.core;

import fan.core.data.AtomicFile;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.profile.Equations;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Key;
import fan.language.tree.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The seconds that each equation of a program takes on one thread of this computer. They are kept,
 * so that a simulation that rests on them repeats exactly.
 */
final class TimingCache {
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
          seconds.length == equations.count()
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
        Stopwatch.time(List.of(() -> runs.add(lapsOf(runner))), RealRun.PACE, _ -> {}).getFirst();
    List<double[]> warm = runs.subList(runs.size() - whole.runs(), runs.size());
    double[] medians =
        IntStream.range(0, equations.count())
            .mapToDouble(each -> Times.of(warm.stream().map(run -> run[each]).toList()).median())
            .toArray();
    double scale = whole.median() / Arrays.stream(medians).sum();
    double[] seconds = Arrays.stream(medians).map(each -> each * scale).toArray();
    remember(seconds);
    return seconds;
  }

  /**
   * What follows the last lap, such as storing an output that is a view, is the last equation's.
   */
  private double[] lapsOf(Runner runner) {
    double[] seconds = new double[equations.count()];
    long start = System.nanoTime();
    runner
        .profile(sample.inputs(), 1)
        .forEach((equation, nanos) -> seconds[equations.numberOf(equation)] += nanos / 1e9);
    double rest = (System.nanoTime() - start) / 1e9 - Arrays.stream(seconds).sum();
    seconds[seconds.length - 1] += Math.max(1e-9, rest);
    return seconds;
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
