package fan.cli.report;

/** Tells whether a person is watching, and colours errors if so. */
public final class Terminal {
  private Terminal() {}

  public static boolean showsOutput() {
    return System.console() != null;
  }

  /** Java cannot tell this of standard error, so the launcher does. */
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
