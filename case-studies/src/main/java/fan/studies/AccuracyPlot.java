package fan.studies;

import fan.core.Measured;
import fan.cost.formula.Numbers;
import java.util.Locale;

/** Draws predicted against measured times as SVG, on logarithmic axes from 0.1 ms to 1 s. */
final class AccuracyPlot {
  private static final int LOWEST_POWER = -4;
  private static final int DECADES = 4;
  private static final int DECADE = 120;
  private static final int SIDE = DECADES * DECADE;
  private static final int MARGIN = 70;
  private static final String DISC =
      "<circle cx='%.1f' cy='%.1f' r='2.5' fill='#0b62a4' opacity='.5'/>";
  private static final String RING =
      "<circle cx='%.1f' cy='%.1f' r='3' fill='none' stroke='#c2410c'/>";

  private final StringBuilder svg = new StringBuilder();

  private AccuracyPlot() {}

  static String of(Accuracy tuned, Accuracy heldOut) {
    AccuracyPlot plot = new AccuracyPlot();
    plot.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='%d -20 %d %d' width='%2$d' font-family='sans-serif'"
            + " font-size='13'><title>Predicted against measured times</title>",
        -MARGIN, SIDE + MARGIN + 20, SIDE + MARGIN);
    plot.add("<rect x='%d' y='-20' width='100%%' height='100%%' fill='white'/>", -MARGIN);
    plot.axes();
    plot.points(tuned, DISC, 1);
    plot.points(heldOut, RING, 2);
    return plot.svg + "</svg>\n";
  }

  private void axes() {
    for (int decade = 0; decade <= DECADES; decade++) {
      int at = decade * DECADE;
      String label = Numbers.formatSeconds(Math.pow(10, LOWEST_POWER + decade));
      add("<path d='M%d 0V%d M0 %1$dH%2$d' stroke='#ddd'/>", at, SIDE);
      add("<text x='%d' y='%d' text-anchor='middle'>%s</text>", at, SIDE + 18, label);
      add("<text x='-6' y='%d' text-anchor='end'>%s</text>", SIDE - at + 4, label);
    }
    add("<text x='%d' y='%d' text-anchor='middle'>measured</text>", SIDE / 2, SIDE + 40);
    add(
        "<text transform='translate(-54 %d) rotate(-90)' text-anchor='middle'>predicted</text>",
        SIDE / 2);
    double band = DECADE * Math.log10(1.5);
    add("<path d='M0 %dL%1$d 0' stroke='#555'/>", SIDE);
    add(
        "<path d='M0 %.1fL%1$.1f 0 M%.1f %dL%3$d %2$.1f' stroke='#555' stroke-dasharray='4'/>",
        SIDE - band, band, SIDE);
    add("<text x='12' y='64'>dashed: within 1.5x</text>");
  }

  private void points(Accuracy set, String mark, int legendLine) {
    add(mark, 16.0, 20.0 * legendLine);
    add("<text x='26' y='%d'>%s</text>", 20 * legendLine + 4, set.name());
    for (Measured each : set.versions()) {
      add(mark, position(each.times().median()), SIDE - position(each.predictedSeconds()));
    }
  }

  private static double position(double seconds) {
    return Math.clamp(DECADE * (Math.log10(seconds) - LOWEST_POWER), 0, SIDE);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
