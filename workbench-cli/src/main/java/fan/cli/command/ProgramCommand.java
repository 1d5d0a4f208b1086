package fan.cli.command;

import fan.cli.option.EntryOptions;
import fan.cli.option.InputOptions;
import fan.cli.option.RuleOptions;
import fan.cli.option.TargetOptions;
import fan.cli.report.Progress;
import fan.cli.report.Words;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterCalibration;
import fan.core.data.Inputs;
import fan.language.source.Diagnostic;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A command that acts on checked programs, with their inputs, for a machine. */
@Command
abstract class ProgramCommand extends Subcommand {
  static final String CHECK_HELP =
      "Compares the result with the original on the reference interpreter: on the inputs if all are given, or else on random ones.";

  @Mixin InputOptions inputOptions;
  @Mixin TargetOptions targetOptions;
  @Mixin EntryOptions entryOptions;
  @Mixin RuleOptions ruleOptions;

  /** A program as it was written, and the inputs that were given for it. */
  record Job(Workbench workbench, Program program, Inputs inputs, TargetOptions options) {
    Target target() {
      return options.target(workbench, program, inputs);
    }
  }

  /** The work goes on without a rule that failed its test. */
  final Workbench workbench() {
    Workbench workbench = ruleOptions.workbench();
    for (Diagnostic barred : workbench.barredRules()) {
      err().println(Diagnostic.note(barred.span(), barred.message()).render());
    }
    return workbench;
  }

  final Job load(Path file) {
    return load(workbench(), file);
  }

  final Job load(Workbench workbench, Path file) {
    Program program = workbench.load(Source.read(file), entryOptions.entry());
    return new Job(workbench, program, inputOptions.read(program), targetOptions);
  }

  /** Unless a machine is named. The cluster is measured when that is first needed. */
  final void predictFor(Cluster cluster, Job job) {
    targetOptions.byDefault(() -> {
      try (Progress progress = new Progress(err(), "calibrating the cluster")) {
        return new ClusterCalibration(job.workbench(), cluster).recall(progress);
      }
    });
  }

  final void check(Job job, Program rewritten) {
    err().println(Words.checked(job.workbench().compare(job.program(), rewritten, job.inputs())));
  }

  static boolean sameFile(Path first, Path second) {
    try {
      return Files.isSameFile(
          first.toAbsolutePath().normalize(), second.toAbsolutePath().normalize());
    } catch (IOException _) {
      return false;
    }
  }
}
