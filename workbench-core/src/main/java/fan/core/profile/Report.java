package fan.core.profile;

import java.util.ArrayList;
import java.util.List;

/**
 * A profile with its sweeps: all that the window and the HTML page show.
 *
 * @param byProcessors empty for an ideal run
 * @param byCutoff empty if the program has no {@code divcon}
 */
public record Report(Profile profile, List<SpeedUp> byProcessors, List<SpeedUp> byCutoff) {

  /** With no sweeps. */
  public static Report of(Profile profile) {
    return new Report(profile, List.of(), List.of());
  }

  /** Each view, so many pixels wide. It replays the run, so keep it off a window's thread. */
  public List<Figure> figures(double width) {
    List<Figure> figures = new ArrayList<>(new TimeCharts(profile, width).all());
    figures.addAll(new SummaryCharts(this, width).all());
    return figures;
  }
}
