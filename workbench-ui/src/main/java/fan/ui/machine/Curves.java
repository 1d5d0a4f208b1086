package fan.ui.machine;

import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The costs of some versions as one symbol doubles again and again, and where their order changes.
 *
 * @param costs for each version, its cost at each of the {@code points}
 */
record Curves(List<Long> points, List<List<Double>> costs, List<Crossing> crossings) {
  private static final double TIE = 1e-6;

  /** From {@code at} upwards the version {@code winner} is cheaper than {@code loser}. */
  record Crossing(int winner, int loser, long at, double cost) {}

  static Curves of(List<Quantity> totals, Symbol symbol, double present) {
    int least = symbol.kind() == Symbol.Kind.SIZE ? 24 : 12;
    int doublings = Math.clamp(Math.getExponent(present) + 3, least, 60);
    List<Long> points = IntStream.rangeClosed(0, doublings).mapToObj(power -> 1L << power).toList();
    List<List<Double>> costs =
        totals.stream()
            .map(total -> points.stream().map(x -> valueAt(total, symbol, x)).toList())
            .toList();
    List<Crossing> crossings = new ArrayList<>();
    for (int winner = 0; winner < totals.size(); winner++) {
      for (int loser = 0; loser < totals.size(); loser++) {
        int behind = -1;
        for (int at = 0; at < points.size(); at++) {
          double margin = costs.get(loser).get(at) / costs.get(winner).get(at) - 1;
          if (margin < -TIE) {
            behind = at;
          } else if (margin > TIE && behind >= 0) {
            Quantity saving = totals.get(loser).minus(totals.get(winner));
            long x = firstSaving(saving, symbol, points.get(behind), points.get(at));
            crossings.add(new Crossing(winner, loser, x, valueAt(totals.get(winner), symbol, x)));
            behind = -1;
          }
        }
      }
    }
    return new Curves(points, costs, crossings);
  }

  private static long firstSaving(Quantity saving, Symbol symbol, long from, long to) {
    long low = from;
    long high = to;
    while (high - low > 1) {
      long middle = (low + high) / 2;
      if (valueAt(saving, symbol, middle) > 0) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  private static double valueAt(Quantity quantity, Symbol symbol, long x) {
    return quantity.with(symbol, (double) x).value();
  }
}
