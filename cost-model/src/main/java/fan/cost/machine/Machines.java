package fan.cost.machine;

import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.LANES;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.TS;
import static fan.cost.machine.Parameter.TW;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_FORK;

import fan.language.cache.CacheFolder;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the machine that {@code --machine} names. */
public final class Machines {
  public static final String LOCAL = "local";

  /** The cluster that was last calibrated. */
  public static final String SPARK = "spark";

  /** Table 1 of the paper. */
  public static final Machine PAPER =
      preset("paper", "Table 1 of the FAN paper.", Model.MESSAGE_PASSING, Map.of());

  private static final List<Machine> PRESETS =
      List.of(
          PAPER,
          preset(
              "cluster",
              "Illustrative, not measured: 64 nodes on a fast network.",
              Model.MESSAGE_PASSING,
              Map.of(P, 64.0, TS, 5_000.0, TW, 2.0)),
          preset(
              "cloud",
              "Illustrative, not measured: 256 nodes on Ethernet, where messages start slowly.",
              Model.MESSAGE_PASSING,
              Map.of(P, 256.0, TS, 200_000.0, TW, 20.0)),
          preset(
              "laptop",
              "Illustrative, not measured: 8 cores with 256-bit vectors.",
              Model.FORK_JOIN,
              Map.of()),
          preset(
              "server",
              "Illustrative, not measured: 64 cores with 512-bit vectors.",
              Model.FORK_JOIN,
              Map.of(P, 64.0, LANES, 8.0, FAR_CACHE, 0x1p28, T_BUS, 4e-12, T_FORK, 3e-5)));

  private Machines() {}

  private static Machine preset(
      String name, String description, Model model, Map<Parameter, Double> parameters) {
    return new Machine(name, description, model, parameters, Map.of());
  }

  /** {@code local}, then the presets. */
  public static List<String> names() {
    return Stream.concat(Stream.of(LOCAL), PRESETS.stream().map(Machine::name)).toList();
  }

  /**
   * A preset, this computer, or a TOML file. The first use of {@code local} measures it briefly.
   *
   * @throws FanException if there is no such machine, or its file has faults
   */
  public static Machine named(String nameOrFile) {
    if (nameOrFile.equals(LOCAL)) {
      return LocalProfile.standard().machine();
    }
    if (nameOrFile.equals(SPARK)) {
      if (!Files.exists(sparkFile())) {
        throw new FanException(
            null, "the machine `spark` has not been measured; run `fan calibrate --engine spark`");
      }
      return read(sparkFile());
    }
    return PRESETS.stream()
        .filter(preset -> preset.name().equals(nameOrFile))
        .findFirst()
        .orElseGet(() -> read(Path.of(nameOrFile)));
  }

  public static Path sparkFile() {
    return CacheFolder.standard().resolve(SPARK + ".toml");
  }

  private static Machine read(Path file) {
    if (Files.exists(file) || file.toString().endsWith(".toml")) {
      return MachineFile.parse(Source.read(file));
    }
    String hint = Spelling.hint(file.toString(), names());
    throw new FanException(
        null,
        "there is no machine or file `%s`%s"
            .formatted(
                file,
                hint.isEmpty()
                    ? "; name a TOML file or one of " + String.join(", ", names())
                    : hint));
  }
}
