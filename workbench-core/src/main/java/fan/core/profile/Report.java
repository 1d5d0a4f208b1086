package fan.core.profile;

import fan.core.chart.Figure;
import fan.cost.profile.Activity;
import fan.rewrite.rule.Lazy;
import java.util.ArrayList;
import java.util.List;

/** A profile with its sweeps: all that the window and the HTML page show. */
public final class Report {
  private final Profile profile;
  private final List<SpeedUp> byProcessors;
  private final List<SpeedUp> byCutoff;
  private final Lazy<Activity> activity;

  public Report(Profile profile, List<SpeedUp> byProcessors, List<SpeedUp> byCutoff) {
    this.profile = profile;
    this.byProcessors = List.copyOf(byProcessors);
    this.byCutoff = List.copyOf(byCutoff);
    this.activity =
        new Lazy<>(() -> new Activity(profile.timeline(), profile.time(), profile.processors()));
  }

  /** With no sweeps. */
  public static Report of(Profile profile) {
    return new Report(profile, List.of(), List.of());
  }

  public Profile profile() {
    return profile;
  }

  /** Empty for an ideal run. */
  public List<SpeedUp> byProcessors() {
    return byProcessors;
  }

  /** Empty if the run divides no problem. */
  public List<SpeedUp> byCutoff() {
    return byCutoff;
  }

  /** Each view, so many pixels wide. The first call replays the run, and so may take a while. */
  public List<Figure> figures(double width) {
    List<Figure> figures = new ArrayList<>(new TimeCharts(profile, activity.get(), width).all());
    figures.addAll(new SummaryCharts(this, width).all());
    return figures;
  }
}
