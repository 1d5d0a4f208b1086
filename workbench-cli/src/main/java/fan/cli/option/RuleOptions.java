package fan.cli.option;

import fan.core.Workbench;
import fan.language.source.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The user's own rules. */
public final class RuleOptions {
  @Option(names = "--rules", paramLabel = "FILE", description = "Adds the rules of a .rules file.")
  List<Path> files = new ArrayList<>();

  public Workbench workbench() {
    Workbench workbench = Workbench.open();
    for (Path file : files) {
      workbench = workbench.withRules(Source.read(file));
    }
    return workbench;
  }
}
