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
import java.util.Comparator;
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

  private final List<LineUp> lineUps = new ArrayList<>();

  /** The versions at one set of sizes, and their times in each round. */
  private record LineUp(
      Target target,
      Map<String, Double> counted,
      List<List<Step>> derivations,
      List<Trial.Change> changes,
      int chosen,
      List<List<Measured>> rounds) {

    Trial.Version version(int place) {
      Measured quickest =
          rounds.stream()
              .map(round -> round.get(place))
              .min(Comparator.comparingDouble(each -> each.times().median()))
              .orElseThrow();
      return new Trial.Version(Workbench.scriptOf(derivations.get(place)), quickest);
    }
  }

  Trials(Workbench workbench, Machine machine, Subject subject) {
    this.workbench = workbench;
    this.machine = machine;
    this.subject = subject;
    this.program = workbench.load(subject.source(), Entry.DEFAULT);
  }

  String name() {
    return subject.name();
  }

  /**
   * Times all of them once more, on newly made inputs.
   *
   * @return with each version's quickest round so far, as other work on the computer only adds time
   */
  List<Trial> round() {
    if (lineUps.isEmpty()) {
      subject.sizes(workbench, program, machine).forEach(sizes -> lineUps.add(lineUpAt(sizes)));
    }
    return lineUps.stream().map(this::time).toList();
  }

  private Measurement measurementAt(Target target) {
    return new Measurement(workbench, program, subject.inputs(program, target.sizes()), target);
  }

  private LineUp lineUpAt(Map<String, Long> sizes) {
    Measurement measurement = measurementAt(new Target(machine, sizes));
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
    return new LineUp(
        measurement.target(),
        measurement.observed(),
        List.copyOf(ways.values()),
        List.copyOf(changes),
        List.copyOf(ways.keySet()).indexOf(Workbench.after(program, found).key()),
        new ArrayList<>());
  }

  private Trial time(LineUp lineUp) {
    List<Measured> times =
        measurementAt(lineUp.target())
            .timeWhole(
                lineUp.derivations().stream()
                    .map(steps -> Workbench.after(program, steps))
                    .toList(),
                this::runnerOf,
                Stopwatch.Pace.BRISK,
                Runner.allThreads(),
                _ -> {});
    lineUp.rounds().add(times);
    return new Trial(
        subject.name(),
        lineUp.target().sizes(),
        lineUp.counted(),
        IntStream.range(0, times.size()).mapToObj(lineUp::version).toList(),
        lineUp.changes(),
        lineUp.chosen());
  }

  private Runner runnerOf(Program version) {
    return runners.computeIfAbsent(
        version.key(), _ -> workbench.runner(program, version, Runner.Engine.JVM));
  }
}
