package fan.cli;

import fan.core.Gallery;
import fan.core.Study;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Typical uses, which the launcher runs once after a build while the JVM records the classes that
 * they load. The record cannot hold the vector module, so they do without it.
 */
public final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "check",
          "suggest --machine laptop",
          "suggest --machine paper --json",
          "cost --machine laptop",
          "optimize --machine laptop",
          "optimize --machine laptop --check");

  private static final List<String> RUNS =
      List.of("run --engine reference", "run --json", "run --optimize --machine laptop");

  private Rehearsal() {}

  /** Takes {@code commands} or {@code window}, and a folder to write in. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    if (arguments[0].equals("window")) {
      fan("gui --help");
      fan.ui.Rehearsal.run(folder);
    } else {
      commands(folder);
    }
    System.exit(0);
  }

  private static void commands(Path folder) throws IOException {
    for (Study study : Gallery.studies()) {
      Files.writeString(folder.resolve(study.program().name()), study.program().text());
    }
    String sums = folder.resolve("mss-alg1.fan").toString();
    for (String command : COMMANDS) {
      fan(command, sums);
      fan(command, folder.resolve("poly.fan").toString());
    }
    String table = Files.writeString(folder.resolve("x.csv"), "x\n3\n-5\n4\n").toString();
    String array = "r=" + folder.resolve("r.npy");
    for (String run : RUNS) {
      fan(run, sums, "--in", "x=[3, -5, 4]");
      fan(run, sums, "--inputs", table, "--out", array);
    }
  }

  private static void fan(String command, String... more) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    String[] arguments =
        Stream.concat(Stream.of(command.split(" ")), Stream.of(more)).toArray(String[]::new);
    new FanCommand(nowhere, nowhere, arguments).execute();
  }
}
