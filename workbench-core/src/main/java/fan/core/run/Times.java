package fan.core.run;

import java.util.List;

/** The seconds that the runs of one program took: their median, and the quartiles around it. */
public record Times(double median, double low, double high, int runs) {

  public static Times of(List<Double> seconds) {
    double[] sorted = seconds.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return new Times(
        quantile(sorted, 0.5), quantile(sorted, 0.25), quantile(sorted, 0.75), sorted.length);
  }

  private static double quantile(double[] sorted, double share) {
    double position = share * (sorted.length - 1);
    int below = (int) position;
    int above = Math.min(below + 1, sorted.length - 1);
    return sorted[below] + (position - below) * (sorted[above] - sorted[below]);
  }

  /** Half the distance between the quartiles, as a share of the median. */
  public double spread() {
    return (high - low) / 2 / median;
  }
}
