package fan.cli.command;

import fan.cli.option.EntryOptions;
import fan.cli.option.RuleOptions;
import fan.cli.report.Fields;
import fan.cli.report.Terminal;
import fan.core.Checked;
import fan.core.Workbench;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fan check}. */
@Command(
    name = "check",
    description = "Reports every error, and notes each skeleton that will run in order and why.")
public final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A .fan file.")
  List<Path> files;

  @Mixin EntryOptions entryOptions;
  @Mixin RuleOptions ruleOptions;

  @Override
  int execute() {
    Workbench workbench = ruleOptions.workbench();
    List<Diagnostic> all = new ArrayList<>(workbench.barredRules());
    all.forEach(this::print);
    for (Path file : files) {
      Checked checked = check(workbench, file);
      all.addAll(checked.diagnostics());
      checked.diagnostics().forEach(this::print);
      if (checked.program() != null && !json) {
        out().println(file + ": ok");
      }
    }
    boolean ok = all.stream().noneMatch(Diagnostic::isError);
    if (json) {
      new Fields().with("ok", ok).withDiagnostics(all).print(out());
    }
    return ok ? OK : USERS_FAULT;
  }

  private void print(Diagnostic diagnostic) {
    if (diagnostic.isError()) {
      err().println(Terminal.coloured(diagnostic.render()));
    } else if (!json) {
      out().println(diagnostic.render());
    }
  }

  private Checked check(Workbench workbench, Path file) {
    try {
      return workbench.check(Source.read(file), entryOptions.entry());
    } catch (FanException e) {
      return new Checked(null, e.diagnostics());
    }
  }
}
