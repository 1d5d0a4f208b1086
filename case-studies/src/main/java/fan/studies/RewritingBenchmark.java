package fan.studies;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Optimized;
import fan.core.Study;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Times;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Times suggestions on long programs, and the search on those and on every case study. The JVM and
 * the proofs are warm, but each search is made afresh, and each run is on a newly checked program.
 */
public final class RewritingBenchmark {
  private static final List<Integer> EQUATIONS = List.of(200, 500, 1000, 2000);
  private static final int WARM_UP_ROUNDS = 2;
  private static final int TIMED_ROUNDS = 3;

  /** The work says what it found. */
  private record Task(String name, Source source, Function<Program, String> work) {}

  private final Workbench workbench = Workbench.open();
  private final Machine machine = Machines.named(Machines.LOCAL);

  private RewritingBenchmark() {}

  /** The one argument, if any, is a regular expression that picks some of the tasks by name. */
  public static void main(String[] arguments) {
    RewritingBenchmark benchmark = new RewritingBenchmark();
    List<Task> tasks = new ArrayList<>(EQUATIONS.stream().map(benchmark::suggest).toList());
    for (Study study : Gallery.studies()) {
      tasks.add(benchmark.search(study.program(), study.sizes()));
    }
    tasks.add(benchmark.search(LongProgram.of(EQUATIONS.getFirst()), Map.of()));
    tasks.removeIf(task -> arguments.length > 0 && !task.name().matches(arguments[0]));
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      for (Task task : tasks) {
        String _ = task.work().apply(benchmark.load(task));
      }
    }
    tasks.forEach(benchmark::report);
  }

  private Task suggest(int equations) {
    Source source = LongProgram.of(equations);
    Target target = new Target(machine, Map.of());
    return new Task(
        "suggest " + source,
        source,
        program -> workbench.suggest(program, target).size() + " matches");
  }

  private Task search(Source source, Map<String, Long> sizes) {
    Target target = new Target(machine, sizes);
    return new Task(
        "optimize " + source,
        source,
        program -> {
          Optimized found = workbench.search(program, target);
          return "%d steps, a predicted gain of %.2fx"
              .formatted(found.steps().size(), found.before() / found.after());
        });
  }

  private Program load(Task task) {
    return workbench.load(task.source(), Entry.DEFAULT);
  }

  private void report(Task task) {
    List<Double> seconds = new ArrayList<>();
    String outcome = "";
    while (seconds.size() < TIMED_ROUNDS) {
      Program program = load(task);
      long start = System.nanoTime();
      outcome = task.work().apply(program);
      seconds.add((System.nanoTime() - start) / 1e9);
    }
    System.out.printf(
        "%-32s %10s  %s%n",
        task.name(), Numbers.formatSeconds(Times.of(seconds).median()), outcome);
  }
}
