package fan.cost;

import fan.cost.formula.Symbol;
import fan.language.source.Span;
import fan.language.tree.Program;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Fills in the names that a program's text leaves open, from what a run of it counted. A prediction
 * never does this; a measurement, which runs the program anyway, does.
 */
public final class Counts {
  private record Ratio(double above, double below) {
    Ratio plus(Ratio other) {
      return new Ratio(above + other.above, below + other.below);
    }
  }

  private final Map<Span, Unknowns.Countable> places;
  private final List<Symbol> open;
  private final Map<Symbol, Ratio> ratios = new TreeMap<>();
  private final Set<Symbol> seen = new HashSet<>();

  public Counts(CostModel model, Program program) {
    this.places = model.unknownsOf(program).countable();
    this.open = model.estimate(program).taken().stream().map(Estimate.Value::symbol).toList();
  }

  /** Whether a run could fill in any name that nobody gave. */
  public boolean areWanted() {
    return places.values().stream()
        .anyMatch(
            each ->
                open.contains(each.name())
                    || (each.uneven() != null && open.contains(each.uneven())));
  }

  /**
   * A place was reached so many times. The sum is of a loop's trips, an array's lengths, the
   * elements that a filter kept, or the calls that a function made of itself.
   *
   * @param greatest the sum if each had been as great as the greatest among its neighbours
   */
  public void add(Span place, long times, long sum, long greatest) {
    Unknowns.Countable counted = places.get(place);
    if (counted == null) {
      return;
    }
    if (counted.isOfCalls()) {
      add(counted.name(), times, times - sum);
    } else {
      add(counted.name(), sum, times);
    }
    // A function that recurs through another one is never seen to call itself.
    if (!counted.isOfCalls() || sum > 0) {
      seen.add(counted.name());
    }
    if (counted.uneven() != null) {
      add(counted.uneven(), greatest, sum);
      seen.add(counted.uneven());
    }
  }

  private void add(Symbol name, long above, long below) {
    ratios.merge(name, new Ratio((double) above, (double) below), Ratio::plus);
  }

  /** The mean for each name that was open, and whose place was reached. */
  public SortedMap<String, Double> means() {
    SortedMap<String, Double> means = new TreeMap<>();
    ratios.forEach(
        (symbol, ratio) -> {
          if (open.contains(symbol) && seen.contains(symbol) && ratio.below() > 0) {
            means.put(symbol.name(), ratio.above() / ratio.below());
          }
        });
    return means;
  }
}
