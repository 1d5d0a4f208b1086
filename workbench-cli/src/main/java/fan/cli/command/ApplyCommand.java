package fan.cli.command;

import fan.cli.option.DerivationOptions;
import fan.cli.report.Fields;
import fan.cli.report.Words;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.tree.Program;
import fan.rewrite.Step;
import fan.rewrite.rule.Direction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan apply}. */
@Command(
    name = "apply",
    description = "Prints the program after one rule or a script.",
    footer = {
      "%nExamples:",
      "  fan apply mss-alg2.fan --rule SAR-ARA --at r",
      "  fan apply *.fan --script fuse.script --out-dir fused"
    })
public final class ApplyCommand extends ProgramCommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A .fan file.")
  List<Path> files;

  @Option(
      names = "--rule",
      paramLabel = "NAME",
      description = "The rule to apply, at the first place where it may.")
  @Nullable String rule;

  @Option(names = "--at", paramLabel = "NAME", description = "Applies the rule in this equation.")
  @Nullable String at;

  @Option(names = "--backwards", description = "Applies the rule from right to left.")
  boolean backwards;

  @Mixin DerivationOptions derivation;

  @Option(
      names = "--out-dir",
      paramLabel = "FOLDER",
      description = "Writes each result there, under its file's name.")
  @Nullable Path folder;

  @Option(names = "--check", description = CHECK_HELP)
  boolean check;

  private record Rewritten(List<Step> steps, String text) {}

  @Override
  int execute() {
    if ((rule != null) == derivation.isGiven()) {
      throw wrongCall("give either --rule NAME or --script FILE");
    }
    if (rule == null && (at != null || backwards)) {
      throw wrongCall(
          "--at and --backwards go with --rule; a script says `RULE backwards at NAME`");
    }
    if (folder != null) {
      return rewriteAll(folder);
    }
    if (files.size() > 1) {
      throw wrongCall("several files need --out-dir FOLDER");
    }
    Rewritten result = rewrite(load(files.getFirst()));
    if (json) {
      new Fields().with("program", result.text()).withSteps(result.steps()).print(out());
    } else {
      out().print(result.text());
    }
    return OK;
  }

  private Rewritten rewrite(Job job) {
    Direction direction = backwards ? Direction.BACKWARDS : Direction.FORWARDS;
    List<Step> steps =
        rule == null
            ? derivation.steps(job.workbench(), job.program(), job::target)
            : List.of(job.workbench().apply(job.program(), rule, direction, at));
    Program program = Workbench.after(job.program(), steps);
    if (check) {
      check(job, program);
    }
    return new Rewritten(steps, Printer.print(program));
  }

  private int rewriteAll(Path into) {
    requireDistinctResults(into);
    Workbench workbench = workbench();
    into.toFile().mkdirs();
    List<Fields> reports = new ArrayList<>();
    int failed = 0;
    for (Path file : files) {
      Fields report = new Fields().with("file", file.toString());
      try {
        Rewritten result = rewrite(load(workbench, file));
        AtomicFile.write(resultOf(file, into), result.text());
        reports.add(report.with("ok", true).withSteps(result.steps()));
        err().println(file + ": " + Words.count(result.steps().size(), "step"));
      } catch (FanException e) {
        failed++;
        reports.add(report.with("ok", false).withDiagnostics(e.diagnostics()));
        report(e);
        err().println(file + ": failed");
      }
    }
    int written = files.size() - failed;
    if (json) {
      new Fields()
          .with("files", reports)
          .with("written", written)
          .with("failed", failed)
          .print(out());
    } else {
      out().printf("%s written to %s, %d failed%n", Words.count(written, "file"), into, failed);
    }
    return failed == 0 ? OK : USERS_FAULT;
  }

  private void requireDistinctResults(Path into) {
    Map<Path, Path> sources = new HashMap<>();
    for (Path file : files) {
      Path result = resultOf(file, into);
      Path other = sources.put(result, file);
      if (other != null && !sameFile(other, file)) {
        throw wrongCall("%s and %s would both be written to %s".formatted(other, file, result));
      }
      if (sameFile(file, result)) {
        throw wrongCall("the result would overwrite " + file + "; name another folder");
      }
    }
  }

  private static Path resultOf(Path file, Path into) {
    return into.resolve(file.toFile().getName());
  }
}
