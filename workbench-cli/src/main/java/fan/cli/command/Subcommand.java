package fan.cli.command;

import fan.cli.report.Fields;
import fan.cli.report.Terminal;
import fan.cost.formula.Numbers;
import fan.language.source.FanException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command shares: where it prints, and how a fault becomes words and an exit status. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand implements Callable<Integer> {
  static final int OK = 0;
  static final int USERS_FAULT = 1;
  private static final int OWN_FAULT = 70;

  /** Deep trees and deep recursion need it; pages that are never reached cost nothing. */
  private static final long STACK_BYTES = 512L << 20;

  @Spec CommandSpec spec;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      order = 96,
      description = "Stops with an error after this long.")
  double timeout = Double.POSITIVE_INFINITY;

  @Option(
      names = "--json",
      order = 97,
      description = "Prints one JSON object, and nothing else on standard output.")
  boolean json;

  @Option(names = "--debug", order = 98, description = "Adds the Java stack trace to an error.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      order = 99,
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  /** Does the command's work, and gives its exit status. */
  abstract int execute();

  @Override
  public final Integer call() throws InterruptedException {
    if (!(timeout > 0)) {
      throw wrongCall("--timeout must be more than 0 seconds");
    }
    FutureTask<Integer> work = new FutureTask<>(this::execute);
    Thread.ofPlatform().name("fan").stackSize(STACK_BYTES).daemon().start(work);
    try {
      return work.get((long) (timeout * 1e3), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      return failWith(Objects.requireNonNull(e.getCause()));
    } catch (TimeoutException e) {
      work.cancel(true);
      String message =
          "the time limit of %s ran out; raise --timeout, or look for a loop that never ends"
              .formatted(Numbers.formatSeconds(timeout));
      return fail(new FanException(message, e), USERS_FAULT);
    }
  }

  private int failWith(Throwable fault) {
    return switch (fault) {
      case ParameterException wrongCall -> throw wrongCall;
      case FanException known -> fail(known, USERS_FAULT);
      case InvalidPathException e ->
          fail(new FanException("this is not a file's name: " + e.getInput(), e), USERS_FAULT);
      case StackOverflowError e ->
          fail(
              new FanException(
                  "the program is nested too deeply; cut its longest expression into equations", e),
              USERS_FAULT);
      case OutOfMemoryError e -> {
        String message =
            "this needs more than the %d MB of memory that fan may use; try smaller inputs, or set FAN_JAVA_OPTS=-Xmx..."
                .formatted(Runtime.getRuntime().maxMemory() >> 20);
        yield fail(new FanException(message, e), USERS_FAULT);
      }
      default ->
          fail(
              new FanException(
                  "a fault in the workbench itself (" + fault + "); --debug shows where", fault),
              OWN_FAULT);
    };
  }

  private int fail(FanException fault, int status) {
    report(fault);
    if (json) {
      new Fields().withDiagnostics(fault.diagnostics()).print(out());
    }
    return status;
  }

  final void report(FanException fault) {
    err().println(Terminal.coloured(fault.getMessage()));
    if (debug) {
      fault.printStackTrace(err());
    }
  }

  final ParameterException wrongCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
