package fan.cli.report;

import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.core.profile.SpeedUp;
import fan.cost.formula.Numbers;
import fan.cost.profile.Collective;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Totals;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A simulated or a real run, as tables or as JSON. */
public record ProfileText(Report report) {

  private Profile profile() {
    return report.profile();
  }

  public void print(PrintWriter out) {
    out.println(profile().setting());
    Table summary = new Table("ll");
    profile().summary().forEach(summary::row);
    print(summary, out);
    printEquations(out);
    printCollectives(out);
    printSweep("processors", report.byProcessors(), out);
    printSweep("threshold", report.byCutoff(), out);
    if (!profile().notes().isEmpty()) {
      out.println();
      profile().notes().forEach(out::println);
    }
  }

  private static void print(Table table, PrintWriter out) {
    out.println();
    table.print(out);
  }

  private void printEquations(PrintWriter out) {
    Table table = new Table("lrrr").row("equation", "from", "to", "processor time");
    for (Totals.Share share : profile().totals().shares()) {
      table.row(
          profile().equations().name(share.equation()),
          profile().format(share.start()),
          profile().format(share.end()),
          profile().format(share.busy()));
    }
    if (profile().totals().shares().size() > 1) {
      print(table, out);
    }
  }

  private void printCollectives(PrintWriter out) {
    Table table = new Table("llrrrr");
    table.row("equation", "collective", "times", "rounds", "words", "time");
    for (Collective each : profile().totals().collectives()) {
      table.row(
          profile().equations().name(each.equation()),
          each.kind().toString(),
          Numbers.format(each.times()),
          Numbers.format(each.rounds()),
          Numbers.format(each.words()),
          profile().format(each.time()));
    }
    if (!profile().totals().collectives().isEmpty()) {
      print(table, out);
    }
  }

  private void printSweep(String name, List<SpeedUp> points, PrintWriter out) {
    Table table = new Table("rrrr").row(name, "time", "speed-up", "tasks");
    for (SpeedUp point : points) {
      table.row(
          Long.toString(point.at()),
          profile().format(point.time()),
          String.format(Locale.ROOT, "%.2f", point.speedUp()),
          Long.toString(point.tasks()));
    }
    if (!points.isEmpty()) {
      print(table, out);
    }
  }

  public Fields fields() {
    Profile profile = profile();
    Totals totals = profile.totals();
    Fields fields =
        new Fields().withNumber("time", profile.time()).withNumber("work", profile.work());
    profile.span().ifPresent(span -> fields.withNumber("span", span));
    profile.parallelism().ifPresent(mean -> fields.withNumber("parallelism", mean));
    fields
        .withNumber("speedup", profile.speedUp())
        .with("processors", profile.processors())
        .with("tasks", totals.tasks())
        .withNumber("rounds", totals.rounds())
        .with("unit", profile.inSeconds() ? "seconds" : "operations")
        .with("utilisation", uses(profile::share));
    if (profile.kind() == Profile.Kind.GENERATOR) {
      fields.with("generator", uses(profile::shareOfFirst));
      fields.with("executors", uses(profile::shareOfOthers));
    }
    fields
        .with("equations", totals.shares().stream().map(this::fields).toList())
        .with("collectives", totals.collectives().stream().map(this::fields).toList())
        .with("task_sizes", totals.sizes().stream().map(ProfileText::fields).toList());
    addSweep(fields, "processors", report.byProcessors());
    addSweep(fields, "cutoff", report.byCutoff());
    return fields.with("notes", profile.notes());
  }

  private static Fields uses(ToDoubleFunction<Use> share) {
    return new Fields()
        .withNumber("work", share.applyAsDouble(Use.WORK))
        .withNumber("overhead", share.applyAsDouble(Use.OVERHEAD))
        .withNumber("fetching", share.applyAsDouble(Use.MESSAGES));
  }

  private Fields fields(Totals.Share share) {
    return new Fields()
        .with("name", profile().equations().name(share.equation()))
        .withNumber("from", share.start())
        .withNumber("to", share.end())
        .withNumber("processor_time", share.busy());
  }

  private Fields fields(Collective each) {
    return new Fields()
        .with("equation", profile().equations().name(each.equation()))
        .with("operation", each.kind().toString())
        .withNumber("times", each.times())
        .withNumber("rounds", each.rounds())
        .withNumber("words", each.words())
        .withNumber("time", each.time());
  }

  private static Fields fields(Totals.Bucket bucket) {
    return new Fields().withNumber("from", bucket.least()).with("tasks", bucket.tasks());
  }

  private static void addSweep(Fields fields, String name, List<SpeedUp> points) {
    if (!points.isEmpty()) {
      fields.with(
          "by_" + name,
          points.stream()
              .map(point ->
                  new Fields()
                      .with(name, point.at())
                      .withNumber("time", point.time())
                      .withNumber("speedup", point.speedUp())
                      .with("tasks", point.tasks()))
              .toList());
    }
  }
}
