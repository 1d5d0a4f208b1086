package fan.studies;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Study;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Times suggestions on long programs, and the search on those and on every case study. The JVM and
 * the proofs are warm, but each search is made afresh, and each run is on a newly checked program.
 */
public final class RewritingBenchmark {
  private static final List<Integer> EQUATIONS = List.of(200, 500, 1000, 2000);

  private final Workbench workbench = Workbench.open();
  private final Machine machine = Machines.named(Machines.LOCAL);

  private RewritingBenchmark() {}

  public static void main(String[] arguments) {
    RewritingBenchmark benchmark = new RewritingBenchmark();
    EQUATIONS.forEach(benchmark::suggest);
    for (Study study : Gallery.studies()) {
      benchmark.search(study.program(), study.sizes());
    }
    benchmark.search(LongProgram.of(EQUATIONS.getFirst()), Map.of());
  }

  private void suggest(int equations) {
    Source source = LongProgram.of(equations);
    Target target = new Target(machine, Map.of());
    int found = workbench.suggest(load(source), target).size();
    report("suggest", source, found + " matches", program -> workbench.suggest(program, target));
  }

  private void search(Source source, Map<String, Long> sizes) {
    Target target = new Target(machine, sizes);
    int steps = workbench.search(load(source), target).steps().size();
    report("optimize", source, steps + " steps", program -> workbench.search(program, target));
  }

  private Program load(Source source) {
    return workbench.load(source, Entry.DEFAULT);
  }

  /** Checking is timed beside the work, and taken off. */
  private void report(String task, Source source, String outcome, Consumer<Program> work) {
    List<Times> times =
        Stopwatch.time(List.of(() -> load(source), () -> work.accept(load(source))), _ -> {});
    double seconds = times.getLast().median() - times.getFirst().median();
    System.out.printf(
        "%-9s %-20s %10s  %s%n", task, source, Numbers.formatSeconds(seconds), outcome);
  }
}
