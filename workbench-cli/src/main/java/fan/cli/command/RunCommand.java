package fan.cli.command;

import fan.cli.option.DerivationOptions;
import fan.cli.option.EngineOptions;
import fan.cli.report.Fields;
import fan.cli.report.Terminal;
import fan.core.Workbench;
import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterRunner;
import fan.core.data.DataFiles;
import fan.core.data.JsonText;
import fan.core.measure.Ranges;
import fan.core.run.Runner;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.source.Spelling;
import fan.language.tree.Header;
import fan.language.tree.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan run}. */
@Command(
    name = "run",
    description = "Runs the program as written, or after a script or a search.",
    footer = {
      "%nExamples:",
      "  fan run mss.fan --in 'x=[2,-4,2,-1,6,-3]'",
      "  fan run ema.fan --optimize --in x=prices.csv:close --in alpha=0.1 --out y=smooth.npy"
    })
public final class RunCommand extends ProgramCommand {

  private static final int SCREENFUL = 2000;

  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Option(
      names = "--out",
      paramLabel = "NAME=FILE",
      description =
          "Writes that output to a .json, .csv, .tsv, .npy or .png file instead of printing it.")
  Map<String, Path> outputFiles = new LinkedHashMap<>();

  @Mixin DerivationOptions derivation;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "By default, one for each processor.")
  int threads = Runner.allThreads();

  @Mixin EngineOptions engine;

  @Override
  int execute() {
    requireThreads(this, threads);
    if (engine.isSpark()) {
      inputOptions.leaveArraysOnDisk();
    }
    Job job = load(file);
    requireOutputs(job.program().header());
    List<Data> inputs = job.inputs().complete();
    Map<String, Data> printed;
    try (Cluster cluster = engine.connect(threads)) {
      printed = cluster == null ? runHere(job, inputs) : runOn(cluster, job);
    }
    if (json) {
      Fields fields = new Fields();
      printed.forEach(fields::with);
      fields.print(out());
    } else {
      printed.forEach(this::print);
    }
    return OK;
  }

  private Program chosen(Job job) {
    return Workbench.after(
        job.program(), derivation.steps(job.workbench(), job.program(), job::target));
  }

  /** Gives the outputs that have no file. */
  private Map<String, Data> runHere(Job job, List<Data> inputs) {
    Program original = job.program();
    List<Data> outputs =
        job.workbench().runner(original, chosen(job), engine.inThisProcess()).run(inputs, threads);
    Map<String, Data> printed = new LinkedHashMap<>();
    for (int each = 0; each < outputs.size(); each++) {
      String name = original.header().outputs().get(each).name();
      Path destination = outputFiles.get(name);
      if (destination == null) {
        printed.put(name, outputs.get(each));
      } else {
        DataFiles.write(destination, outputs.get(each));
      }
    }
    return printed;
  }

  private Map<String, Data> runOn(Cluster cluster, Job job) {
    predictFor(cluster, job);
    ClusterRunner runner = job.workbench().runner(job.program(), chosen(job), cluster);
    runner.notes().forEach(note -> err().println(Terminal.coloured(note.render())));
    return runner.run(job.inputs(), outputFiles);
  }

  static void requireThreads(Subcommand command, int threads) {
    if (threads < 1 || threads > Ranges.MOST_THREADS) {
      throw command.wrongCall("--threads must be from 1 to " + Ranges.MOST_THREADS);
    }
  }

  private void requireOutputs(Header header) {
    List<String> names = header.outputs().stream().map(Header.Port::name).toList();
    List<Path> taken = new ArrayList<>();
    outputFiles.forEach((name, path) -> {
      if (!names.contains(name)) {
        String hint = Spelling.hint(name, names);
        throw new FanException(
            null,
            "`%s` has no output `%s`%s"
                .formatted(
                    header.name(),
                    name,
                    hint.isEmpty() ? "; its outputs are " + String.join(", ", names) : hint));
      }
      if (taken.stream().anyMatch(other -> sameFile(other, path))) {
        throw wrongCall("two outputs would be written to " + path + "; give each its own file");
      }
      taken.add(path);
      DataFiles.requireWritable(path, header.outputs().get(names.indexOf(name)).type());
    });
  }

  private void print(String name, Data value) {
    long count = value.leaves().stream().mapToLong(Tensor::count).sum();
    out().print(name + " = ");
    if (count > SCREENFUL && Terminal.showsOutput()) {
      out()
          .printf(
              "(%d values; save them with --out %s=FILE, or print them with --json)", count, name);
    } else {
      JsonText.write(value, out());
    }
    out().println();
  }
}
