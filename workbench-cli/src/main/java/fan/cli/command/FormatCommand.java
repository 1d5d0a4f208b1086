package fan.cli.command;

import fan.cli.report.Fields;
import fan.core.data.AtomicFile;
import fan.language.print.Formatter;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan fmt}. */
@Command(
    name = "fmt",
    description = "Lays programs out in the standard way, in place, keeping their comments.")
public final class FormatCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A .fan file.")
  List<Path> files;

  @Option(names = "--check", description = "Changes nothing, and fails if a file would change.")
  boolean check;

  @Override
  int execute() {
    List<String> changed = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    for (Path file : files) {
      try {
        if (format(file)) {
          changed.add(file.toString());
        }
      } catch (FanException e) {
        report(e);
        errors.addAll(e.diagnostics());
      }
    }
    if (json) {
      new Fields().with("changed", changed).withDiagnostics(errors).print(out());
    } else {
      changed.forEach(file -> out().println(file + (check ? ": would change" : ": formatted")));
    }
    return errors.isEmpty() && (!check || changed.isEmpty()) ? OK : USERS_FAULT;
  }

  /** Whether the standard layout differs from the file's. */
  private boolean format(Path file) {
    Source source = Source.read(file);
    String text = Formatter.format(source);
    boolean differs = !text.equals(source.text());
    if (differs && !check) {
      AtomicFile.write(file, text);
    }
    return differs;
  }
}
