package fan.cli.command;

import static java.util.stream.Collectors.joining;

import fan.cli.option.DerivationOptions;
import fan.cli.option.EngineOptions;
import fan.cli.report.Fields;
import fan.cli.report.Progress;
import fan.cli.report.Table;
import fan.cli.report.Words;
import fan.core.Measured;
import fan.core.Measurement;
import fan.core.Target;
import fan.core.cluster.Cluster;
import fan.core.data.AtomicFile;
import fan.core.data.JsonText;
import fan.core.measure.Series;
import fan.core.measure.SeriesCsv;
import fan.core.measure.SeriesPage;
import fan.core.run.Runner;
import fan.cost.Shares;
import fan.cost.formula.Numbers;
import fan.language.tree.Header;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan measure}. */
@Command(
    name = "measure",
    description = "Prints the predicted and the measured time of each step of a derivation.",
    footer = {
      "%nInputs that are not given are seeded and random. Examples:",
      "  fan measure mss-alg2.fan --script mss-alg2.script --size n=16e6",
      "  fan measure dot.fan --optimize --size n=1e4,1e6,1e8 --threads 1,2 --report dot.html"
    })
public final class MeasureCommand extends ProgramCommand {
  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Mixin DerivationOptions derivation;

  @Option(names = "--final-only", description = "Times only the last program.")
  boolean finalOnly;

  @Option(
      names = "--threads",
      paramLabel = "N",
      split = ",",
      description = "One count or several; by default, one thread for each processor.")
  List<Integer> threadCounts = List.of(Runner.allThreads());

  @Mixin EngineOptions engine;

  @Option(names = "--check", description = CHECK_HELP)
  boolean check;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description =
          "Also saves the times as .csv, as .json, or as .html with charts and the derivation.")
  List<Path> reports = new ArrayList<>();

  private enum Format {
    CSV,
    JSON,
    HTML
  }

  @Override
  int execute() {
    threadCounts = threadCounts.stream().distinct().toList();
    threadCounts.forEach(threads -> RunCommand.requireThreads(this, threads));
    List<Format> formats = reports.stream().map(this::formatOf).toList();
    reports.forEach(AtomicFile::requireFolder);
    if (engine.isSpark() && threadCounts.size() > 1) {
      throw wrongCall("Spark is measured on one number of cores at a time");
    }
    Job job = load(file);
    try (Cluster cluster = engine.connect(threadCounts.getFirst())) {
      if (cluster != null) {
        predictFor(cluster, job);
        threadCounts = List.of(cluster.processors());
      }
      return measure(job, cluster, formats);
    }
  }

  private int measure(Job job, @Nullable Cluster cluster, List<Format> formats) {
    List<Series> sweep = new ArrayList<>();
    List<Series.Version> versions = List.of();
    for (Target asked : targetOptions.sweep(job.workbench(), job.program(), job.inputs())) {
      Measurement measurement =
          new Measurement(job.workbench(), job.program(), job.inputs(), asked, cluster);
      versions =
          Series.Version.along(
              job.program(), derivation.steps(job.workbench(), job.program(), measurement::target));
      if (check) {
        check(job, versions.getLast().program());
      }
      List<Series> measured;
      try (Progress progress = new Progress(err(), "measuring")) {
        measured =
            measurement.sweep(
                finalOnly ? List.of(versions.getLast()) : versions,
                engine.inThisProcess(),
                threadCounts,
                progress);
      }
      sweep.addAll(measured);
      if (!json) {
        measured.forEach(this::print);
      }
      printObserved(measurement.observed());
    }
    if (json) {
      fields(sweep).print(out());
    } else {
      printMethod(
          job.inputs().missing().stream()
              .filter(port -> !job.inputs().sizeNames().contains(port.name()))
              .toList());
    }
    for (int each = 0; each < reports.size(); each++) {
      AtomicFile.write(reports.get(each), text(formats.get(each), versions, sweep));
    }
    return OK;
  }

  private Format formatOf(Path report) {
    for (Format format : Format.values()) {
      if (report.toString().toUpperCase(Locale.ROOT).endsWith("." + format)) {
        return format;
      }
    }
    throw wrongCall("a report's name must end in .csv, .json or .html, unlike " + report);
  }

  private static String text(Format format, List<Series.Version> versions, List<Series> sweep) {
    return switch (format) {
      case CSV -> SeriesCsv.of(sweep);
      case JSON -> JsonText.of(fields(sweep)) + "\n";
      case HTML -> SeriesPage.of(versions, sweep);
    };
  }

  private static Fields fields(List<Series> sweep) {
    Fields last = fields(sweep.getLast());
    return sweep.size() == 1
        ? last
        : last.with("sweep", sweep.stream().map(MeasureCommand::fields).toList());
  }

  private static Fields fields(Series series) {
    return new Fields()
        .with("steps", series.rows().stream().map(MeasureCommand::fields).toList())
        .with("sizes", series.sizes())
        .with("threads", series.threads());
  }

  private static Fields fields(Series.Row row) {
    Measured measured = row.measured();
    return new Fields()
        .withStep(row.version().step())
        .with("predicted_s", measured.predictedSeconds())
        .with("measured_s", row.seconds())
        .with("quartiles_s", List.of(measured.times().low(), measured.times().high()))
        .with("runs", measured.times().runs())
        .with("first_run_s", measured.firstRunSeconds())
        .with("speedup", row.speedUp())
        .with("efficiency", row.efficiency())
        .with("equations", measured.equations().stream().map(MeasureCommand::fields).toList());
  }

  private static Fields fields(Measured.Equation equation) {
    return new Fields()
        .with("name", equation.name())
        .with("predicted_s", equation.predictedSeconds())
        .with("measured_s", equation.seconds());
  }

  private void print(Series series) {
    Table table = new Table("lrrrrll").row("step", "predicted", "measured", "spread", "first run");
    Series.Row first = series.rows().getFirst();
    for (Series.Row row : series.rows()) {
      table.row(
          finalOnly && row.version().step() != null ? "the last program" : row.label(),
          Numbers.formatSeconds(row.measured().predictedSeconds()),
          Numbers.formatSeconds(row.seconds()),
          String.format(Locale.ROOT, "%.0f%%", 100 * row.measured().times().spread()),
          Numbers.formatSeconds(row.measured().firstRunSeconds()),
          row.equals(first) ? "" : Words.change(first.seconds(), row.seconds()),
          series.threads() == threadCounts.getFirst()
              ? ""
              : String.format(
                  Locale.ROOT,
                  "speed-up %.2f, efficiency %.0f%%",
                  row.speedUp(),
                  100 * row.efficiency()));
      for (Measured.Equation part : row.parts()) {
        table.row(
            "  " + part.name(),
            Numbers.formatSeconds(part.predictedSeconds()),
            Numbers.formatSeconds(part.seconds()));
      }
    }
    out().println(series.title());
    table.print(out());
    out().println();
  }

  private void printObserved(Map<String, Double> observed) {
    if (!observed.isEmpty()) {
      String values =
          observed.entrySet().stream()
              .sorted(Comparator.comparing(each -> Shares.isNameOfOne(each.getKey())))
              .map(each ->
                  Shares.isNameOfOne(each.getKey())
                      ? "how the conditions go"
                      : each.getKey() + " = " + Numbers.format(each.getValue()))
              .distinct()
              .collect(joining(", "));
      (json ? err() : out()).println("Counted on the inputs, for the predictions: " + values + ".");
    }
  }

  private void printMethod(List<Header.Port> random) {
    out().println("Measured times are medians of warm runs; the first run includes compiling.");
    if (!random.isEmpty()) {
      out()
          .println(
              "Seeded random inputs: "
                  + random.stream().map(Header.Port::name).collect(joining(", "))
                  + ".");
    }
  }
}
