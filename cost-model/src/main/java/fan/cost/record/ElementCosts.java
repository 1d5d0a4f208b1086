package fan.cost.record;

/**
 * The operations of each element of a pass. Even work takes no memory. Uneven work is kept as
 * running totals, of which a long pass keeps only every so many.
 */
public final class ElementCosts {
  private static final double[] NONE = {};

  private final int count;
  private final int stride;
  private double[] totals = NONE;
  private double first;
  private double total;
  private int added;

  ElementCosts(int count, int mostKept) {
    this.count = count;
    this.stride = Math.max(1, Math.ceilDiv(count, mostKept));
  }

  static ElementCosts even(int count, double total) {
    ElementCosts costs = new ElementCosts(count, 1);
    costs.total = total;
    return costs;
  }

  void add(double operations) {
    if (added == 0) {
      first = operations;
    } else if (operations != first && totals.length == 0) {
      totals = new double[Math.ceilDiv(count, stride) + 1];
      for (int at = 0; at <= added / stride; at++) {
        totals[at] = first * at * stride;
      }
    }
    total += operations;
    added++;
    if (totals.length > 0) {
      totals[Math.ceilDiv(added, stride)] = total;
    }
  }

  public int count() {
    return count;
  }

  int kept() {
    return totals.length;
  }

  /** From one position up to another. */
  public double sum(int from, int to) {
    return before(to) - before(from);
  }

  private double before(int position) {
    if (position >= count) {
      return total;
    }
    if (totals.length == 0) {
      return total / count * position;
    }
    int at = position / stride;
    int length = Math.min(stride, count - at * stride);
    return totals[at] + (totals[at + 1] - totals[at]) * (position % stride) / length;
  }
}
