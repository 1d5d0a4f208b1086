package fan.cli.command;

import fan.cli.report.Fields;
import fan.cli.report.Table;
import fan.core.Gallery;
import fan.core.Study;
import fan.core.data.AtomicFile;
import fan.language.source.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code fan examples}. */
@Command(name = "examples", description = "Lists the case studies, and copies them into a folder.")
public final class ExamplesCommand extends Subcommand {
  @Parameters(
      paramLabel = "FOLDER",
      arity = "0..1",
      description = "Where to copy them. A file that is there already is kept.")
  @Nullable Path folder;

  @Override
  int execute() {
    List<Study> studies = Gallery.studies();
    if (folder != null) {
      folder.toFile().mkdirs();
      for (Study study : studies) {
        copy(study.program(), folder);
        if (study.script() != null) {
          copy(study.script(), folder);
        }
      }
    }
    if (json) {
      new Fields()
          .with("examples", studies.stream().map(ExamplesCommand::fields).toList())
          .print(out());
    } else {
      Table table = new Table("ll");
      studies.forEach(
          study -> table.row(study.program().name(), study.title() + ". " + study.line()));
      table.print(out());
    }
    return OK;
  }

  private void copy(Source source, Path into) {
    Path file = into.resolve(source.name());
    if (Files.exists(file)) {
      err().println(file + " is there already, and was kept");
    } else {
      AtomicFile.write(file, source.text());
    }
  }

  private static Fields fields(Study study) {
    return new Fields()
        .with("name", study.name())
        .with("title", study.title())
        .with("about", study.line());
  }
}
