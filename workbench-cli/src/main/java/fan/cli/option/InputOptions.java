package fan.cli.option;

import fan.core.data.Inputs;
import fan.language.tree.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** A program's inputs. */
public final class InputOptions {
  @Option(
      names = "--in",
      paramLabel = "NAME=VALUE",
      description =
          "A JSON literal; a .json, .csv, .tsv, .npy or .png file; or one column, as FILE.csv:HEADING.")
  Map<String, String> values = new LinkedHashMap<>();

  @Option(
      names = "--inputs",
      paramLabel = "FILE",
      description = "A JSON object that holds inputs by name, or a table with a column for each.")
  List<Path> files = new ArrayList<>();

  private boolean onDisk;

  /** For a cluster, whose executors read them. */
  public void leaveArraysOnDisk() {
    onDisk = true;
  }

  /** An input given with {@code --in} replaces one from a file. */
  public Inputs read(Program program) {
    Inputs inputs = new Inputs(program.header());
    files.forEach(inputs::putAll);
    values.forEach(onDisk ? inputs::leaveOnDisk : inputs::put);
    return inputs;
  }
}
