package fan.cli.command;

import fan.cli.FanCommand;
import fan.cli.option.ClassPathOption;
import fan.language.check.ClassPath;
import fan.language.source.FanException;
import fan.ui.Window;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fan gui}. */
@Command(name = "gui", description = "Opens the window.")
public final class GuiCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "A program or a workspace to open.")
  @Nullable Path file;

  @Mixin ClassPathOption classes;

  @Override
  int execute() {
    ClassPath classPath = classes.classPath();
    try {
      Window.open(Optional.ofNullable(file), classPath);
      return OK;
    } catch (FanException e) {
      report(e);
      err().println();
      new FanCommand(err(), err(), "--help").execute();
      return USERS_FAULT;
    }
  }
}
