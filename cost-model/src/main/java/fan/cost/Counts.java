package fan.cost;

import fan.cost.formula.Symbol;
import fan.language.source.Span;
import fan.language.tree.Program;
import fan.plan.Counted;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * Fills in the names that a program's text leaves open, from what a run of it counted. A prediction
 * never does this; a measurement, which runs the program anyway, does.
 */
public final class Counts {
  /** Just above the largest Int. */
  private static final double LARGEST_ARGUMENT = 0x1p63;

  private record Ratio(double above, double below) {
    Ratio plus(Ratio other) {
      return new Ratio(above + other.above, below + other.below);
    }
  }

  private record Topic(Span place, Counted what) {}

  private record Totals(double times, double sum, double greatest) {
    Totals plus(Totals other) {
      return new Totals(times + other.times, sum + other.sum, greatest + other.greatest);
    }
  }

  private final Map<Span, Countable> places;
  private final List<Symbol> open;
  private final Map<Topic, Totals> totals = new HashMap<>();

  public Counts(CostModel model, Program program) {
    this.places = model.unknownsOf(program).countable();
    this.open = model.estimate(program).taken().stream().map(Estimate.Value::symbol).toList();
  }

  /** Whether a run could fill in any name that nobody gave. */
  public boolean areWanted() {
    return places.values().stream().flatMap(each -> each.names().stream()).anyMatch(open::contains);
  }

  /**
   * A place told of something so many times, with this sum of amounts.
   *
   * @param greatest the sum if each had been as great as the greatest among its neighbours
   */
  public void add(Span place, Counted what, long times, long sum, long greatest) {
    totals.merge(
        new Topic(place, what),
        new Totals((double) times, (double) sum, (double) greatest),
        Totals::plus);
  }

  /** The mean for each name that was open, and whose place was reached. */
  public SortedMap<String, Double> means() {
    Map<Symbol, Ratio> ratios = new HashMap<>();
    places.forEach(
        (place, countable) -> {
          List<Symbol> names = countable.names();
          List<Ratio> found = ratiosAt(place, countable);
          for (int each = 0; each < names.size(); each++) {
            if (open.contains(names.get(each)) && found.get(each).below() > 0) {
              ratios.merge(names.get(each), found.get(each), Ratio::plus);
            }
          }
        });
    SortedMap<String, Double> means = new TreeMap<>();
    ratios.forEach((symbol, ratio) -> means.put(symbol.name(), ratio.above() / ratio.below()));
    return means;
  }

  /** In the order of its names. */
  private List<Ratio> ratiosAt(Span place, Countable countable) {
    Totals amounts = totalsOf(place, Counted.AMOUNT);
    Totals calls = totalsOf(place, Counted.CALL);
    Totals own = totalsOf(place, Counted.OWN_CALL);
    Totals others = new Totals(calls.times() - own.times(), calls.sum() - own.sum(), 0);
    return switch (countable) {
      case Countable.Mean _ ->
          List.of(
              new Ratio(amounts.sum(), amounts.times()),
              new Ratio(amounts.greatest(), amounts.sum()));
      case Countable.Recursion recursion -> {
        Totals first = recursion.inner() ? others : totalsOf(place, Counted.ENTRY);
        yield List.of(
            new Ratio(calls.times(), first.times()),
            new Ratio(calls.sum() * first.times(), first.sum() * calls.times()));
      }
      case Countable.Argument argument -> {
        double each = calls.times() / Math.max(1, others.times());
        yield List.of(new Ratio(valueFor(argument, each) * others.times(), others.times()));
      }
    };
  }

  private Totals totalsOf(Span place, Counted what) {
    return totals.getOrDefault(new Topic(place, what), new Totals(0, 0, 0));
  }

  /**
   * The argument at which the bound is so many calls. The mean of the real arguments would not do:
   * in a geometric recursion the largest has most of the work.
   */
  private static double valueFor(Countable.Argument argument, double calls) {
    DoubleUnaryOperator bound = value -> argument.calls().with(argument.name(), value).value();
    double low = 0;
    double high = LARGEST_ARGUMENT;
    boolean rises = bound.applyAsDouble(high) > bound.applyAsDouble(low);
    while (high - low > 1e-9 * Math.max(1, low)) {
      double middle = (low + high) / 2;
      double made = bound.applyAsDouble(middle);
      if (rises ? made < calls : made > calls) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.rint(1000 * low) / 1000;
  }
}
