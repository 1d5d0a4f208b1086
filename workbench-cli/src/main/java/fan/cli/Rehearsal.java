package fan.cli;

import fan.core.Gallery;
import fan.core.Study;
import fan.cost.machine.MachineFile;
import fan.cost.machine.Machines;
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
  private static final List<String> PREDICTIONS =
      List.of("suggest", "cost --json", "optimize", "optimize --check");
  private static final List<String> RUNS =
      List.of("run --engine reference", "run --json", "run --optimize");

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
    // A file, as `local` is one; but a preset, since a busy build is no time to measure this
    // computer.
    Path laptop =
        Files.writeString(
            folder.resolve("laptop.toml"), MachineFile.print(Machines.named("laptop")));
    String machine = "--machine=" + laptop;
    String sums = folder.resolve("mss-alg1.fan").toString();
    for (String program : List.of(sums, folder.resolve("poly.fan").toString())) {
      fan("check", program);
      PREDICTIONS.forEach(command -> fan(command, program, machine));
    }
    String table = Files.writeString(folder.resolve("x.csv"), "x\n3\n-5\n4\n").toString();
    for (String run : RUNS) {
      fan(run, sums, machine, "--in", "x=[3, -5, 4]");
      fan(run, sums, machine, "--inputs", table, "--out", "r=" + folder.resolve("r.npy"));
    }
  }

  private static void fan(String command, String... more) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    String[] arguments =
        Stream.concat(Stream.of(command.split(" ")), Stream.of(more)).toArray(String[]::new);
    new FanCommand(nowhere, nowhere, arguments).execute();
  }
}
