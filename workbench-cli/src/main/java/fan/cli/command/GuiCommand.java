package fan.cli.command;

import fan.cli.FanCommand;
import fan.language.source.FanException;
import fan.ui.Window;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code fan gui}. */
@Command(name = "gui", description = "Opens the window.")
public final class GuiCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "A program or a workspace to open.")
  @Nullable Path file;

  @Override
  int execute() {
    try {
      Window.open(Optional.ofNullable(file));
      return OK;
    } catch (FanException e) {
      report(e);
      err().println();
      new FanCommand(err(), err(), "--help").execute();
      return USERS_FAULT;
    }
  }
}
