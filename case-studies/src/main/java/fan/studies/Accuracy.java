package fan.studies;

import fan.core.Measured;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How well the predictions for one set of programs agree with their measured times. */
final class Accuracy {
  private static final double SHORTEST_SECONDS = 1e-4;
  private static final double CLOSE = 1.5;
  private static final double CLEAR_CHANGE = 0.2;
  private static final double HARMFUL = 1.1;

  private final String name;
  private final List<Measured> versions = new ArrayList<>();
  private final List<Double> choices = new ArrayList<>();
  private int clearSteps;
  private int rightSteps;

  Accuracy(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  /** Those that took 0.1 ms or more. */
  List<Measured> versions() {
    return versions;
  }

  void add(Trial trial) {
    trial.versions().forEach(version -> addVersion(version.measured()));
    trial
        .changes()
        .forEach(step -> addStep(trial.measured(step.from()), trial.measured(step.to())));
    addChoice(trial.measured(0), trial.measured(trial.chosen()));
  }

  void addVersion(Measured version) {
    if (version.times().median() >= SHORTEST_SECONDS) {
      versions.add(version);
    }
  }

  /** A step that is predicted to change nothing has its direction wrong if it changes the time. */
  void addStep(Measured before, Measured after) {
    double change = after.times().median() / before.times().median() - 1;
    double longer = Math.max(before.times().median(), after.times().median());
    if (Math.abs(change) > CLEAR_CHANGE && longer >= SHORTEST_SECONDS) {
      clearSteps++;
      rightSteps += change * (after.predictedSeconds() - before.predictedSeconds()) > 0 ? 1 : 0;
    }
  }

  void addChoice(Measured original, Measured optimized) {
    choices.add(optimized.times().median() / original.times().median());
  }

  String summary() {
    if (versions.isEmpty()) {
      return name + ": nothing was timed";
    }
    double[] ratios =
        versions.stream()
            .mapToDouble(each -> each.predictedSeconds() / each.times().median())
            .toArray();
    double[] errors = Arrays.stream(ratios).map(ratio -> Math.abs(ratio - 1)).sorted().toArray();
    return String.format(
        Locale.ROOT,
        "%s: median error %.0f%%; %d of %d within 1.5x; direction right in %d of %d clear steps;"
            + " optimize over 10%% slower in %d of %d (at worst %.2fx)",
        name,
        100 * errors[errors.length / 2],
        Arrays.stream(ratios).filter(ratio -> ratio <= CLOSE && 1 / ratio <= CLOSE).count(),
        ratios.length,
        rightSteps,
        clearSteps,
        choices.stream().filter(ratio -> ratio > HARMFUL).count(),
        choices.size(),
        choices.stream().reduce(0.0, Math::max));
  }
}
