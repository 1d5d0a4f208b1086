package fan.cli.command;

import fan.cli.option.EngineOptions;
import fan.cli.report.Fields;
import fan.cli.report.Progress;
import fan.core.Workbench;
import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterCalibration;
import fan.core.data.AtomicFile;
import fan.core.run.Runner;
import fan.cost.machine.LocalProfile;
import fan.cost.machine.Machine;
import fan.cost.machine.MachineFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code fan calibrate}. */
@Command(
    name = "calibrate",
    description =
        "Measures this computer, and saves it as the machine `local`; or a cluster, as `spark`.")
public final class CalibrateCommand extends Subcommand {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Saves it as this TOML file instead, for --machine.")
  @Nullable Path file;

  @Mixin EngineOptions engine;

  @Override
  int execute() {
    Machine machine;
    try (Cluster cluster = engine.connect(Runner.allThreads());
        Progress progress = new Progress(err(), "calibrating")) {
      machine =
          cluster == null
              ? Workbench.calibrate(progress)
              : new ClusterCalibration(Workbench.open(), cluster).measure(progress);
    }
    Path saved = file == null ? LocalProfile.standard().file() : file;
    if (file != null) {
      AtomicFile.write(file, MachineFile.print(machine));
    } else if (engine.isSpark()) {
      saved = ClusterCalibration.save(machine);
    } else {
      LocalProfile.standard().save(machine);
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
