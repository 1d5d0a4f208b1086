package fan.cli;

import fan.cli.command.ApplyCommand;
import fan.cli.command.CalibrateCommand;
import fan.cli.command.CheckCommand;
import fan.cli.command.CompletionCommand;
import fan.cli.command.CostCommand;
import fan.cli.command.ExamplesCommand;
import fan.cli.command.FormatCommand;
import fan.cli.command.MeasureCommand;
import fan.cli.command.OptimizeCommand;
import fan.cli.command.RulesCommand;
import fan.cli.command.RunCommand;
import fan.cli.command.SuggestCommand;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code fan} command: its subcommands, and what it says about a wrong call. */
@Command(
    name = "fan",
    description =
        "Rewrites, costs and runs data-parallel programs. With no command, opens the window.",
    versionProvider = FanCommand.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      CheckCommand.class,
      SuggestCommand.class,
      ApplyCommand.class,
      OptimizeCommand.class,
      CostCommand.class,
      RunCommand.class,
      MeasureCommand.class,
      RulesCommand.class,
      FormatCommand.class,
      CalibrateCommand.class,
      ExamplesCommand.class,
      CompletionCommand.class
    },
    footer = {
      "%nTo begin:",
      "  fan examples studies",
      "  fan optimize studies/mss-alg1.fan",
      "  fan run studies/mss-alg1.fan --optimize --in 'x=[2,-4,2,-1,6,-3]'",
      "%n`fan COMMAND --help` lists a command's options."
    })
public final class FanCommand {
  private static final int HELP_WIDTH = 100;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Shows the version.")
  boolean version;

  /** Runs one command line, and gives its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    int status =
        new CommandLine(new FanCommand())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setUsageHelpWidth(HELP_WIDTH)
            .setUsageHelpLongOptionsMaxWidth(HELP_WIDTH / 4)
            .setParameterExceptionHandler(FanCommand::wrongCall)
            .execute(arguments.length == 0 ? new String[] {"gui"} : arguments);
    // A full disk must not pass for success.
    if (out.checkError()) {
      err.println("error: standard output could not be written");
      status = Math.max(status, 1);
    }
    err.flush();
    return status;
  }

  private static int wrongCall(ParameterException fault, String[] arguments) {
    CommandLine command = fault.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("error: " + String.valueOf(fault.getMessage()).replaceFirst("^Error: ", ""));
    UnmatchedArgumentException.printSuggestions(fault, err);
    err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    return CommandLine.ExitCode.USAGE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"fan " + FanCommand.class.getPackage().getImplementationVersion()};
    }
  }
}
