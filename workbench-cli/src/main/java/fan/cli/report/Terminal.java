package fan.cli.report;

import java.io.Console;
import java.util.Optional;

/** Whether a person is watching each stream, which the launcher tells, as Java cannot. */
public final class Terminal {
  private Terminal() {}

  /** The image has no launcher. Java's console needs standard input to be a terminal too. */
  public static boolean showsOutput() {

    return Boolean.getBoolean("fan.outputOnTerminal")
        || Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }

  public static boolean showsErrors() {
    return Boolean.getBoolean("fan.errorsOnTerminal");
  }

  /** With {@code error:} and the marks under the line in red, where colour is wanted. */
  public static String coloured(String message) {
    return showsErrors() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
        ? message.replaceAll("(?m)(?<=^|: )error:|(?<= )\\^+$", "\033[1;31m$0\033[0m")
        : message;
  }
}
