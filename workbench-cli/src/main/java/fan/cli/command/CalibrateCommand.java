package fan.cli.command;

import fan.cli.report.Fields;
import fan.cli.report.Progress;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.cost.machine.LocalProfile;
import fan.cost.machine.Machine;
import fan.cost.machine.MachineFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code fan calibrate}. */
@Command(
    name = "calibrate",
    description = "Measures this computer, and saves it as the machine `local`.")
public final class CalibrateCommand extends Subcommand {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Saves it as this TOML file instead, for --machine.")
  @Nullable Path file;

  @Override
  int execute() {
    Machine machine;
    try (Progress progress = new Progress(err(), "calibrating")) {
      machine = Workbench.calibrate(progress);
    }
    Path saved = file == null ? LocalProfile.standard().file() : file;
    if (file == null) {
      LocalProfile.standard().save(machine);
    } else {
      AtomicFile.write(file, MachineFile.print(machine));
    }
    if (json) {
      Fields parameters = new Fields();
      machine.parameters().forEach((name, value) -> parameters.withNumber(name.spelling(), value));
      new Fields().with("file", saved.toString()).with("parameters", parameters).print(out());
    } else {
      out().print(MachineFile.print(machine));
      err().println("Saved as " + saved);
    }
    return OK;
  }
}
