package fan.cli.command;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code fan completion}. */
@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in bash and zsh.",
    footer = "%nUse it with: source <(fan completion)")
public final class CompletionCommand extends Subcommand {
  @Override
  int execute() {
    out().print(AutoComplete.bash("fan", spec.root().commandLine()));
    return OK;
  }
}
