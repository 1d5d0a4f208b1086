package fan.core.profile;

import fan.core.chart.Figure;
import fan.core.chart.Figure.Anchor;
import fan.core.chart.Figure.Paint;
import fan.core.chart.Figure.Point;
import fan.core.chart.Sketch;
import fan.cost.formula.Numbers;
import fan.cost.profile.Activity;
import fan.cost.profile.Activity.State;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The charts that have time across them, under a band that names each equation in its turn. */
final class TimeCharts {
  private static final double BAND_TOP = 21;
  private static final double BAND = 17;
  private static final double FRAME_TOP = BAND_TOP + BAND + 8;

  /** Waiting tasks can outnumber the processors by far, and would flatten the running ones. */
  private static final double MOST_TASKS_A_PROCESSOR = 3;

  /** From the bottom of the chart. */
  private static final List<State> STACK =
      List.of(State.RUNNING, State.FETCHING, State.RUNNABLE, State.BLOCKED);

  private final Profile profile;
  private final double width;
  private final Activity activity;

  TimeCharts(Profile profile, Activity activity, double width) {
    this.profile = profile;
    this.width = width;
    this.activity = activity;
  }

  List<Figure> all() {
    if (profile.time() == 0) {
      return List.of();
    }
    return profile.kind() == Profile.Kind.IDEAL ? List.of(overall()) : List.of(overall(), strips());
  }

  private Figure overall() {
    Sketch sketch = new Sketch(width, FRAME_TOP, 170);
    double peak =
        IntStream.range(0, Activity.SLICES)
            .mapToDouble(slice -> stacked(STACK.size(), slice))
            .reduce(profile.processors(), Math::max);
    double most = Math.min(peak, MOST_TASKS_A_PROCESSOR * profile.processors());
    DoubleUnaryOperator y = sketch.upwards(most);
    for (int layers = STACK.size(); layers > 0; layers--) {
      int below = layers;
      Paint paint = Paint.valueOf(STACK.get(layers - 1).name());
      skyline(sketch, sketch.bottom, slice -> y.applyAsDouble(stacked(below, slice)), paint);
    }
    for (State state : STACK) {
      Paint paint = Paint.valueOf(state.name());
      sketch.key(paint, paint.styleClass());
    }
    sketch.levels(most, 1, Numbers::format);
    addTime(sketch);
    return sketch.finish(
        "Activity",
        "How many tasks are in each state."
            + (peak > most ? " The chart is cut off: there are up to %.0f.".formatted(peak) : ""));
  }

  private double stacked(int layers, int slice) {
    return STACK.stream().limit(layers).mapToDouble(state -> activity.tasks(state, slice)).sum();
  }

  private Figure strips() {
    int strips = activity.strips();
    double pitch = Math.clamp(256 / strips, 5, 24);
    double height = pitch - (pitch > 8 ? 3 : 1);
    Sketch sketch = new Sketch(width, FRAME_TOP, strips * pitch);
    int labelEvery = Integer.highestOneBit((int) (26 / pitch));
    for (int each = 0; each < strips; each++) {
      int strip = each;
      double top = sketch.top + strip * pitch;
      sketch.box(Sketch.LEFT, top, sketch.right - Sketch.LEFT, height, Paint.IDLE);
      for (Use use : List.of(Use.values()).reversed()) {
        skyline(
            sketch,
            top + height,
            slice -> top + height * (1 - filled(strip, use, slice)),
            SummaryCharts.paintOf(use));
      }
      if (strip % labelEvery == 0) {
        sketch.text(Sketch.LEFT - 8, top + height / 2 + 4, Anchor.END, nameOf(strip));
      }
    }
    SummaryCharts.addUsesToKey(sketch);
    addTime(sketch);
    return sketch.finish(
        "Processors",
        activity.sharers() == 1
            ? "What each one does."
            : "What they do, with %d to a strip.".formatted(activity.sharers()));
  }

  private String nameOf(int strip) {
    boolean generator = profile.kind() == Profile.Kind.GENERATOR && activity.sharers() == 1;
    return generator && strip == 0 ? "generator" : Integer.toString(strip * activity.sharers());
  }

  /** By this use and those before it. */
  private double filled(int strip, Use last, int slice) {
    double share = 0;
    for (Use use : Use.values()) {
      share += use.compareTo(last) <= 0 ? activity.share(strip, use, slice) : 0;
    }
    return Math.min(1, share);
  }

  /** The area between a base and each slice's level, which has corners only where that changes. */
  private static void skyline(Sketch sketch, double base, IntToDoubleFunction level, Paint paint) {
    DoubleUnaryOperator x = sketch.across(Activity.SLICES);
    List<Point> outline = new ArrayList<>();
    double before = base;
    for (int slice = 0; slice <= Activity.SLICES; slice++) {
      double y =
          slice == Activity.SLICES
              ? base
              : base - Math.rint(2 * (base - level.applyAsDouble(slice))) / 2;
      if (y != before) {
        outline.add(new Point(x.applyAsDouble(slice), before));
        outline.add(new Point(x.applyAsDouble(slice), y));
        before = y;
      }
    }
    if (!outline.isEmpty()) {
      sketch.area(outline, paint);
    }
  }

  private void addTime(Sketch sketch) {
    DoubleUnaryOperator x = sketch.across(profile.time());
    for (double tick : Sketch.ticks(profile.time(), (int) Math.max(2, width / 110), 0)) {
      sketch.below(x.applyAsDouble(tick), profile.format(tick));
    }
    double free = Sketch.LEFT;
    for (Totals.Share share : profile.totals().shares()) {
      double from = Math.max(free, x.applyAsDouble(share.start()));
      double length = x.applyAsDouble(share.end()) - from;
      if (length < 2) {
        continue;
      }
      free = from + length;
      String name = profile.equations().name(share.equation());
      sketch.box(from, BAND_TOP, length - 1, BAND, Paint.IDLE);
      if (Sketch.LETTER * (name.length() + 1) < length) {
        sketch.text(from + length / 2, BAND_TOP + 13, Anchor.MIDDLE, name);
      }
      String tip =
          "%s: from %s to %s"
              .formatted(name, profile.format(share.start()), profile.format(share.end()));
      sketch.spot(from, length, BAND_TOP, tip, OptionalInt.of(share.equation()));
    }
  }
}
