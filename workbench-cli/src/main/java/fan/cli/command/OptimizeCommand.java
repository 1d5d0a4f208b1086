package fan.cli.command;

import fan.cli.report.Fields;
import fan.cli.report.Table;
import fan.cli.report.Words;
import fan.core.Optimized;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.cost.Estimate;
import fan.cost.machine.Machine;
import fan.language.print.Printer;
import fan.rewrite.Step;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan optimize}. */
@Command(
    name = "optimize",
    description =
        "Searches for the cheapest program and prints it; the steps go to standard error.",
    footer =
        "%nExample: fan optimize mss-alg1.fan --size n=1e7 --save-script best.script > best.fan")
public final class OptimizeCommand extends ProgramCommand {
  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Option(
      names = "--save-script",
      paramLabel = "FILE",
      description = "Saves the steps as a script.")
  @Nullable Path script;

  @Option(names = "--check", description = CHECK_HELP)
  boolean check;

  @Override
  int execute() {
    Job job = load(file);
    if (script != null && sameFile(script, file)) {
      throw wrongCall("--save-script would overwrite the program; name another file");
    }
    Target target = job.target();
    Optimized found = job.workbench().optimize(job.program(), target);
    Estimate estimate = job.workbench().cost(found.program(), target);
    printSteps(found, estimate);
    if (check) {
      check(job, found.program());
    }
    if (script != null) {
      AtomicFile.write(script, Workbench.scriptOf(found.steps()));
    }
    String text = Printer.print(found.program());
    if (json) {
      new Fields()
          .with("program", text)
          .withSteps(found.steps())
          .withNumber("before", found.before())
          .withNumber("after", found.after())
          .with("stopped", found.reason())
          .with("cached", found.cached())
          .withBasis(estimate)
          .print(out());
    } else {
      out().print(text);
    }
    return OK;
  }

  private void printSteps(Optimized found, Estimate estimate) {
    Table table = new Table("ll");
    for (Step step : found.steps()) {
      table.row(step.line(), "-- " + step.rule().purpose());
    }
    table.print(err());
    Machine machine = estimate.machine();
    err()
        .println(
            found.steps().isEmpty()
                ? "Nothing cheaper was found than the program as written, predicted at %s."
                    .formatted(machine.format(found.before()))
                : "Predicted %s before and %s after: %s."
                    .formatted(
                        machine.format(found.before()),
                        machine.format(found.after()),
                        Words.change(found.before(), found.after())));
    err()
        .println(
            (found.cached() ? "An earlier search" : "The search")
                + " stopped: "
                + found.reason()
                + ".");
    err().println(Words.basis(estimate));
  }
}
