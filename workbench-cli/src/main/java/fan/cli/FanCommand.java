package fan.cli;

import fan.cli.command.ApplyCommand;
import fan.cli.command.CalibrateCommand;
import fan.cli.command.CheckCommand;
import fan.cli.command.CompletionCommand;
import fan.cli.command.CostCommand;
import fan.cli.command.ExamplesCommand;
import fan.cli.command.ExportCommand;
import fan.cli.command.FormatCommand;
import fan.cli.command.GuiCommand;
import fan.cli.command.MeasureCommand;
import fan.cli.command.OptimizeCommand;
import fan.cli.command.RulesCommand;
import fan.cli.command.RunCommand;
import fan.cli.command.SimulateCommand;
import fan.cli.command.SuggestCommand;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** One call of the {@code fan} command: its subcommands, and what it says about a wrong call. */
@Command(
    name = "fan",
    description =
        "Rewrites, costs and runs data-parallel programs. With no command, opens the window.",
    versionProvider = FanCommand.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "%nTo begin:",
      "  fan examples studies",
      "  fan optimize studies/mss-alg1.fan",
      "  fan run studies/mss-alg1.fan --optimize --in 'x=[2,-4,2,-1,6,-3]'",
      "%n`fan COMMAND --help` lists a command's options."
    })
public final class FanCommand {
  private static final int HELP_WIDTH = 100;

  private static final List<Class<?>> COMMANDS =
      List.of(
          GuiCommand.class,
          CheckCommand.class,
          SuggestCommand.class,
          ApplyCommand.class,
          OptimizeCommand.class,
          CostCommand.class,
          RunCommand.class,
          MeasureCommand.class,
          ExportCommand.class,
          SimulateCommand.class,
          RulesCommand.class,
          FormatCommand.class,
          CalibrateCommand.class,
          ExamplesCommand.class,
          CompletionCommand.class);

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

  private final String[] arguments;
  private final CommandLine parser;

  public FanCommand(PrintWriter out, PrintWriter err, String... arguments) {
    this.arguments = arguments.length == 0 ? new String[] {"gui"} : arguments.clone();
    this.parser = new CommandLine(this);
    commandsFor(this.arguments[0]).forEach(parser::addSubcommand);
    parser
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(HELP_WIDTH)
        .setUsageHelpLongOptionsMaxWidth(HELP_WIDTH / 4)
        .setParameterExceptionHandler(FanCommand::wrongCall);
  }

  /** Reading every command's options would take longer than checking a program does. */
  private static List<Class<?>> commandsFor(String word) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(each -> each.getAnnotation(Command.class).name().equals(word))
            .toList();
    return named.isEmpty() || named.contains(CompletionCommand.class) ? COMMANDS : named;
  }

  /** Gives the exit status. */
  public int execute() {
    int status = parser.execute(arguments);
    // A full disk must not pass for success. A closed pipe, as after `| head`, needs no words.
    if (parser.getOut().checkError()) {
      if (Files.isRegularFile(Path.of("/dev/stdout"))) {
        parser.getErr().println("error: standard output could not be written");
      }
      status = Math.max(status, 1);
    }
    parser.getErr().flush();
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
