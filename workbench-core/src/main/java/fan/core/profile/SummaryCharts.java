package fan.core.profile;

import fan.core.chart.Figure;
import fan.core.chart.Figure.Anchor;
import fan.core.chart.Figure.Paint;
import fan.core.chart.Figure.Point;
import fan.core.chart.Sketch;
import fan.cost.formula.Numbers;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** The charts that sum a run up: the sizes of its tasks, its speed-ups, and who was busy. */
record SummaryCharts(Report report, double width) {
  private static final double HEIGHT = 150;

  /** The room that a label under a chart needs. */
  private static final double LABEL = 64;

  private Profile profile() {
    return report.profile();
  }

  List<Figure> all() {
    List<Figure> figures = new ArrayList<>();
    if (!profile().totals().sizes().isEmpty()) {
      figures.add(sizes());
    }
    if (report.byProcessors().size() > 1) {
      figures.add(byProcessors());
    }
    if (report.byCutoff().size() > 1) {
      figures.add(byCutoff());
    }
    if (profile().kind() != Profile.Kind.IDEAL && profile().processors() > 1) {
      figures.add(utilisation());
    }
    return figures;
  }

  static Paint paintOf(Use use) {
    return switch (use) {
      case WORK -> Paint.RUNNING;
      case OVERHEAD -> Paint.OVERHEAD;
      case MESSAGES -> Paint.FETCHING;
    };
  }

  static void addUsesToKey(Sketch sketch) {
    sketch.key(Paint.RUNNING, "work");
    sketch.key(Paint.OVERHEAD, "overhead");
    sketch.key(Paint.FETCHING, "fetching");
    sketch.key(Paint.IDLE, "idle");
  }

  /** Both axes are logarithmic, and the floor lies a little under one task. */
  private Figure sizes() {
    List<Totals.Bucket> buckets = profile().totals().sizes();
    Sketch sketch = new Sketch(width, 10, HEIGHT);
    long commonest = buckets.stream().mapToLong(Totals.Bucket::tasks).reduce(10, Math::max);
    DoubleUnaryOperator up = sketch.upwards(Math.log(2.0 * commonest));
    DoubleUnaryOperator y = tasks -> up.applyAsDouble(Math.log(2 * tasks));
    for (long tasks = 1; tasks <= commonest; tasks *= 10) {
      sketch.level(y.applyAsDouble((double) tasks), Long.toString(tasks));
    }
    double pitch = Math.min(LABEL, (sketch.right - Sketch.LEFT) / buckets.size());
    for (int each = 0; each < buckets.size(); each++) {
      Totals.Bucket bucket = buckets.get(each);
      double x = Sketch.LEFT + each * pitch;
      if (each % (int) Math.ceil(LABEL / pitch) == 0) {
        sketch.below(x, profile().format(bucket.least()));
      }
      if (bucket.tasks() > 0) {
        double top = y.applyAsDouble((double) bucket.tasks());
        sketch.box(x + 1, top, pitch - 2, sketch.bottom - top, Paint.ACCENT);
        String tip =
            "%d from %s to %s, most of them in %s"
                .formatted(
                    bucket.tasks(),
                    profile().format(bucket.least()),
                    profile().format(2 * bucket.least()),
                    profile().equations().name(bucket.equation()));
        sketch.spot(x, pitch, sketch.top, tip, OptionalInt.of(bucket.equation()));
      }
    }
    return sketch.finish(
        "Task sizes", "How many tasks do so much work. The size doubles from bar to bar.");
  }

  private Figure byProcessors() {
    Sketch sketch = new Sketch(width, 24, HEIGHT);
    sketch.key(Paint.ACCENT, "speed-up");
    sketch.key(Paint.GUIDE, "one for each processor");
    addCurve(sketch, report.byProcessors(), "processors", true);
    return sketch.finish("Speed-up against processors", "Over the work on one processor.");
  }

  private Figure byCutoff() {
    Sketch sketch = new Sketch(width, 10, HEIGHT);
    addCurve(sketch, report.byCutoff(), "threshold", false);
    SpeedUp best =
        report.byCutoff().stream().min(Comparator.comparingDouble(SpeedUp::time)).orElseThrow();
    return sketch.finish(
        "Speed-up against the cut-off",
        "With this threshold on every divcon. The best here is %d, which makes %d tasks."
            .formatted(best.at(), best.tasks()));
  }

  /** Sweeps double or count up, so even spacing suits both. */
  private void addCurve(Sketch sketch, List<SpeedUp> points, String name, boolean withLinear) {
    double best = points.stream().mapToDouble(SpeedUp::speedUp).reduce(1, Math::max);
    double most =
        1.1
            * (withLinear
                ? Math.max(best, Math.min(2 * best, (double) points.getLast().at()))
                : best);
    sketch.levels(most, 0, Numbers::format);
    DoubleUnaryOperator y = sketch.upwards(most);
    double pitch = (sketch.right - Sketch.LEFT) / points.size();
    List<Point> curve = new ArrayList<>();
    List<Point> linear = new ArrayList<>();
    for (SpeedUp point : points) {
      double x = Sketch.LEFT + (curve.size() + 0.5) * pitch;
      if (curve.size() % (int) Math.ceil(0.8 * LABEL / pitch) == 0) {
        sketch.below(x, Long.toString(point.at()));
      }
      if (withLinear && point.at() <= most) {
        linear.add(new Point(x, y.applyAsDouble((double) point.at())));
      }
      curve.add(new Point(x, y.applyAsDouble(point.speedUp())));
    }
    sketch.line(linear, Paint.GUIDE);
    sketch.line(curve, Paint.ACCENT);
    for (int each = 0; each < points.size(); each++) {
      SpeedUp point = points.get(each);
      Point at = curve.get(each);
      sketch.box(at.x() - 3, at.y() - 3, 6, 6, Paint.ACCENT);
      String tip =
          "%s %d: time %s, speed-up %s, %d tasks"
              .formatted(
                  name,
                  point.at(),
                  profile().format(point.time()),
                  Numbers.format(point.speedUp()),
                  point.tasks());
      sketch.spot(at.x() - pitch / 2, pitch, sketch.top, tip, OptionalInt.empty());
    }
  }

  private Figure utilisation() {
    boolean generator = profile().kind() == Profile.Kind.GENERATOR;
    Sketch sketch = new Sketch(width, 24, 56);
    addUsesToKey(sketch);
    addBar(sketch, sketch.top, generator ? "generator" : "the first", profile()::shareOfFirst);
    addBar(sketch, sketch.top + 28, generator ? "executors" : "the rest", profile()::shareOfOthers);
    for (double tick : Sketch.ticks(1, 5, 0)) {
      sketch.below(sketch.across(1).applyAsDouble(tick), Profile.percent(tick));
    }
    return sketch.finish(
        "Utilisation",
        generator
            ? "Once the generator is always busy, more executors do not help."
            : "Of the processor that starts the program, and of the others.");
  }

  private static void addBar(Sketch sketch, double top, String name, ToDoubleFunction<Use> share) {
    double whole = sketch.right - Sketch.LEFT;
    sketch.text(Sketch.LEFT - 8, top + 16, Anchor.END, name);
    sketch.box(Sketch.LEFT, top, whole, 23, Paint.IDLE);
    double x = Sketch.LEFT;
    for (Use use : Use.values()) {
      sketch.box(x, top, whole * share.applyAsDouble(use), 23, paintOf(use));
      x += whole * share.applyAsDouble(use);
    }
  }
}
