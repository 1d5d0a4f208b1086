package fan.studies;

import fan.core.Calibration;
import fan.core.Entry;
import fan.core.Measured;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.MachineFile;
import fan.cost.machine.Machines;
import fan.cost.machine.QuickEstimate;
import fan.language.source.FanException;
import fan.language.tree.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

/** Sets predictions beside measured times, and sums up how well they agree. */
@Command(
    name = "scripts/benchmark Accuracy",
    mixinStandardHelpOptions = true,
    description = "Predicts and times every step of programs at three sizes.")
public final class AccuracyBenchmark implements Callable<Integer> {

  @Parameters(
      paramLabel = "PROGRAM",
      description = "A case study's or an example's name, or a .fan file; by default, all of them.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--machine",
      paramLabel = "NAME_OR_FILE",
      description =
          "What to predict for. By default it calibrates in each round; with --from, `local`.")
  @Nullable String machineName;

  @Option(names = "--save", paramLabel = "FILE", description = "Saves the times as JSON.")
  @Nullable Path save;

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "Times nothing, and sets new predictions beside saved times.")
  @Nullable Path from;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Times everything so often, and takes the quickest; 3 by default.")
  int rounds = 3;

  @Option(names = "--plot", paramLabel = "FILE", description = "Draws the result as SVG.")
  @Nullable Path plot;

  private final Workbench workbench = Workbench.open();

  private AccuracyBenchmark() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AccuracyBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<Trial> trials =
        from == null
            ? timed()
            : predictedAgain(
                List.of(JsonMapper.shared().readValue(from, Trial[].class)),
                Machines.named(Objects.requireNonNullElse(machineName, Machines.LOCAL)));
    trials.forEach(AccuracyBenchmark::print);
    if (save != null) {
      AtomicFile.write(save, JsonMapper.shared().writeValueAsString(trials));
    }
    Accuracy tuned = new Accuracy("tuned on");
    Accuracy heldOut = new Accuracy("held out");
    Accuracy all = new Accuracy("all");
    trials.forEach(trial -> (Subject.isHeldOut(trial.program()) ? heldOut : tuned).add(trial));
    trials.forEach(all::add);
    List.of(tuned, heldOut, all).forEach(each -> System.out.println(each.summary()));
    if (plot != null) {
      AtomicFile.write(plot, AccuracyPlot.of(tuned, heldOut));
    }
    return 0;
  }

  private List<Subject> subjects() throws IOException {
    List<Subject> known = Subject.all();
    return names.isEmpty()
        ? known
        : names.stream()
            .map(name ->
                known.stream()
                    .filter(subject -> subject.name().equals(name))
                    .findFirst()
                    .orElseGet(() -> Subject.read(Path.of(name))))
            .toList();
  }

  /** A round goes through all the programs, so a busy spell spoils only one of each one's times. */
  private List<Trial> timed() throws IOException {
    Calibration calibration = new Calibration(workbench, QuickEstimate.ofThisComputer());
    Supplier<Machine> now =
        () -> machineName == null ? calibration.measure(_ -> {}) : Machines.named(machineName);
    Machine machine = now.get();
    List<Trials> all = new ArrayList<>();
    for (Subject subject : subjects()) {
      all.add(new Trials(workbench, machine, subject));
    }
    List<Trial> latest = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      machine = round == 1 ? machine : now.get();
      latest.clear();
      for (Trials each : List.copyOf(all)) {
        System.err.printf(Locale.ROOT, "round %d of %d: %s%n", round, rounds, each.name());
        try {
          latest.addAll(each.round());
        } catch (FanException e) {
          System.out.println(each.name() + " is left out: " + e.getMessage());
          all.remove(each);
        }
      }
    }
    System.out.println(MachineFile.print(machine));
    return predictedAgain(latest, machine);
  }

  private List<Trial> predictedAgain(List<Trial> saved, Machine machine) throws IOException {
    List<Trial> again = new ArrayList<>();
    for (Subject subject : subjects()) {
      Program program = workbench.load(subject.source(), Entry.DEFAULT);
      saved.stream()
          .filter(trial -> trial.program().equals(subject.name()))
          .forEach(trial -> again.add(trial.predictedAgain(workbench, program, machine)));
    }
    return again;
  }

  private static void print(Trial trial) {
    for (Trial.Version version : trial.versions()) {
      List<String> steps = version.script().lines().toList();
      Measured measured = version.measured();
      System.out.printf(
          Locale.ROOT,
          "%-64s predicted %9s  measured %9s  %5.2f%n",
          steps.isEmpty()
              ? trial.program() + " " + trial.sizes()
              : "  " + steps.size() + ". " + steps.getLast(),
          Numbers.formatSeconds(measured.predictedSeconds()),
          Numbers.formatSeconds(measured.times().median()),
          measured.predictedSeconds() / measured.times().median());
    }
  }
}
