package fan.studies;

import fan.core.Entry;
import fan.core.Measured;
import fan.core.Measurement;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.cost.machine.Machine;
import fan.language.tree.Key;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Times every step of a subject's script, and what {@code optimize} gives, at each of its sizes.
 * Without a script, it times every step of {@code optimize}.
 */
final class Trials {
  private final Workbench workbench;
  private final Machine machine;
  private final Subject subject;
  private final Program program;

  /** Kept from one size to the next, as the JIT takes longer than the timing does. */
  private final Map<Key, Runner> runners = new HashMap<>();

  Trials(Workbench workbench, Machine machine, Subject subject) {
    this.workbench = workbench;
    this.machine = machine;
    this.subject = subject;
    this.program = workbench.load(subject.source(), Entry.DEFAULT);
  }

  List<Trial> run() {
    return subject.sizes(workbench, program, machine).stream().map(this::at).toList();
  }

  private Trial at(Map<String, Long> sizes) {
    Measurement measurement =
        new Measurement(
            workbench, program, subject.inputs(program, sizes), new Target(machine, sizes));
    List<Step> found = workbench.optimize(program, measurement.target()).steps();
    List<Step> scripted =
        subject.script() == null
            ? List.of()
            : workbench.script(program, subject.script(), measurement::target);
    Map<Key, List<Step>> ways = new LinkedHashMap<>(Map.of(program.key(), List.of()));
    Set<Trial.Change> changes = new LinkedHashSet<>();
    for (List<Step> steps : List.of(scripted, found)) {
      int first = steps.equals(scripted) || scripted.isEmpty() ? 1 : Math.max(1, steps.size());
      int before = 0;
      for (int taken = first; taken <= steps.size(); taken++) {
        Key key = steps.get(taken - 1).program().key();
        ways.putIfAbsent(key, steps.subList(0, taken));
        int after = List.copyOf(ways.keySet()).indexOf(key);
        changes.add(new Trial.Change(before, after));
        before = after;
      }
    }
    List<List<Step>> derivations = new ArrayList<>(ways.values());
    List<Measured> times =
        measurement.timeWhole(
            derivations.stream().map(steps -> Workbench.after(program, steps)).toList(),
            this::runnerOf,
            Stopwatch.Pace.BRISK,
            Runner.allThreads(),
            _ -> {});
    return new Trial(
        subject.name(),
        measurement.target().sizes(),
        measurement.observed(),
        IntStream.range(0, times.size())
            .mapToObj(i -> new Trial.Version(Workbench.scriptOf(derivations.get(i)), times.get(i)))
            .toList(),
        List.copyOf(changes),
        List.copyOf(ways.keySet()).indexOf(Workbench.after(program, found).key()));
  }

  private Runner runnerOf(Program version) {
    return runners.computeIfAbsent(
        version.key(), _ -> workbench.runner(program, version, Runner.Engine.JVM));
  }
}
