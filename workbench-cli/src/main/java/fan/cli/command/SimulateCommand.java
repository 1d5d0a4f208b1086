package fan.cli.command;

import fan.cli.option.DerivationOptions;
import fan.cli.option.SchedulingOptions;
import fan.cli.report.Fields;
import fan.cli.report.ProfileText;
import fan.cli.report.Table;
import fan.core.RealRun;
import fan.core.Sample;
import fan.core.Simulation;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.core.profile.ChromeTrace;
import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.core.profile.ReportPage;
import fan.core.run.Runner;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.simulate.Scheduling;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan simulate}. */
@Command(
    name = "simulate",
    description = "Records a run's tasks, and replays them on any machine.",
    footer = {
      "%nInputs that are not given are seeded and random. Examples:",
      "  fan simulate parfact.fan --machine cluster --set p=64,ts=400 --size n=8192 --sweep",
      "  fan simulate mss-alg2.fan --script mss-alg2.script --machine paper --size n=8000",
      "  fan simulate queens.fan --in n=12 --real --report queens.html --trace queens.json"
    })
public final class SimulateCommand extends ProgramCommand {
  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Mixin DerivationOptions derivation;

  @Option(names = "--final-only", description = "Simulates only the last program of a derivation.")
  boolean finalOnly;

  @Mixin SchedulingOptions schedulingOptions;

  @Option(
      names = "--costs",
      paramLabel = "SOURCE",
      description =
          "Of work, on a fork-join machine: remembered (from one timing here; the default for local), measured (afresh) or predicted.")
  Simulation.@Nullable Costs costs;

  @Option(names = "--real", description = "Profiles a real run on this computer instead.")
  boolean real;

  @Option(names = "--threads", paramLabel = "N", description = "For --real.")
  int threads = Runner.allThreads();

  @Option(names = "--sweep", description = "Adds speed-up against processors and the cut-off.")
  boolean sweep;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also saves the profiles and sweeps as an .html page.")
  @Nullable Path page;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Also saves a Chrome trace as .json, for Perfetto.")
  @Nullable Path trace;

  @Override
  int execute() {
    checkCall();
    Job job = load(file);
    Target asked = job.target();
    Sample sample = Sample.of(job.workbench(), job.program(), job.inputs(), asked);
    Machine machine = asked.machine();
    List<Step> steps =
        derivation.steps(job.workbench(), job.program(), () -> new Target(machine, sample.sizes()));
    List<Profile> profiles = new ArrayList<>();
    for (int taken = 0; taken < steps.size() && !finalOnly && !real; taken++) {
      Program version = Workbench.after(job.program(), steps.subList(0, taken));
      profiles.add(report(job.workbench(), version, sample, machine, false).profile());
    }
    Program chosen = Workbench.after(job.program(), steps);
    Report report = report(job.workbench(), chosen, sample, machine, sweep || page != null);
    profiles.add(report.profile());
    if (json) {
      Fields fields = new ProfileText(report).fields();
      fields.with("machine", real ? null : machine.name()).with("sizes", sample.sizes());
      (profiles.size() > 1 ? fields.with("steps", fields(steps, profiles)) : fields).print(out());
    } else {
      printSteps(steps, profiles);
      new ProfileText(report).print(out());
    }
    if (page != null) {
      AtomicFile.write(page, ReportPage.of(report));
    }
    if (trace != null) {
      AtomicFile.write(trace, stream -> ChromeTrace.write(report.profile(), stream));
    }
    return OK;
  }

  private void checkCall() {
    RunCommand.requireThreads(this, threads);
    checkName(page, "--report", ".html");
    checkName(trace, "--trace", ".json");
    var given = spec.commandLine().getParseResult();
    if (!real && given.hasMatchedOption("--threads")) {
      throw wrongCall("--threads is for --real; --set p=N gives a simulated machine's processors");
    }
    List<String> simulated = new ArrayList<>(List.of("--machine", "--set", "--costs"));
    Objects.requireNonNull(spec.mixins().get("schedulingOptions")).options().stream()
        .map(option -> option.longestName())
        .forEach(simulated::add);
    for (String option : simulated) {
      if (real && given.hasMatchedOption(option)) {
        throw wrongCall(option + " is for a simulated machine, and --real runs on this one");
      }
    }
  }

  private void checkName(@Nullable Path output, String option, String ending) {
    if (output != null) {
      if (!output.toString().toLowerCase(Locale.ROOT).endsWith(ending)) {
        throw wrongCall(
            "%s needs a name that ends in %s, unlike %s".formatted(option, ending, output));
      }
      AtomicFile.requireFolder(output);
    }
  }

  private Report report(
      Workbench workbench, Program version, Sample sample, Machine machine, boolean sweeps) {
    if (real) {
      RealRun run = new RealRun(workbench, version, sample);
      return sweeps ? run.report(threads) : Report.of(run.profile(threads));
    }
    Scheduling scheduling = schedulingOptions.scheduling();
    Simulation simulation = new Simulation(workbench, version, sample, machine);
    if (costs != null) {
      simulation = simulation.with(costs);
    }
    return sweeps
        ? simulation.report(machine, scheduling)
        : Report.of(simulation.profile(machine, scheduling));
  }

  private static List<Fields> fields(List<Step> steps, List<Profile> profiles) {
    List<Fields> all = new ArrayList<>();
    for (Profile profile : profiles) {
      all.add(
          new Fields()
              .withStep(all.isEmpty() ? null : steps.get(all.size() - 1))
              .withNumber("time", profile.time())
              .withNumber("rounds", profile.totals().rounds())
              .with("tasks", profile.totals().tasks()));
    }
    return all;
  }

  private void printSteps(List<Step> steps, List<Profile> profiles) {
    if (profiles.size() > 1) {
      boolean talks = profiles.stream().anyMatch(each -> each.totals().rounds() > 0);
      Table table = new Table("lrrr");
      table.row("step", "time", "tasks", talks ? "rounds of messages" : "");
      for (int each = 0; each < profiles.size(); each++) {
        Profile profile = profiles.get(each);
        table.row(
            each == 0 ? "as written" : steps.get(each - 1).line(),
            profile.format(profile.time()),
            Long.toString(profile.totals().tasks()),
            talks ? Numbers.format(profile.totals().rounds()) : "");
      }
      table.print(out());
      out().println();
    }
  }
}
