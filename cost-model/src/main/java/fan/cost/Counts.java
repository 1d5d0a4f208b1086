package fan.cost;

import fan.cost.formula.Numbers;
import fan.cost.formula.Symbol;
import fan.language.source.Span;
import fan.language.tree.Program;
import fan.plan.Counted;
import fan.plan.Counted.Totals;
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

  /** A processor that runs the same inputs again learns about so many of its misses by heart. */
  private static final double MISSES_LEARNT = 15_000;

  private record Ratio(double above, double below) {
    Ratio plus(Ratio other) {
      return new Ratio(above + other.above, below + other.below);
    }
  }

  private record Topic(Span place, Counted what) {}

  private final Map<Span, Countable> places;
  private final Shares shares;
  private final List<Symbol> open;
  private final Map<Topic, Totals> totals = new HashMap<>();

  public Counts(CostModel model, Program program) {
    Unknowns unknowns = model.unknownsOf(program);
    this.places = unknowns.countable();
    this.shares = unknowns.shares();
    this.open = model.estimate(program).taken().stream().map(Estimate.Value::symbol).toList();
  }

  /** Whether a run could fill in any name that nobody gave. */
  public boolean areWanted() {
    return shares.areAnyGuessed()
        || places.values().stream().flatMap(each -> each.names().stream()).anyMatch(open::contains);
  }

  public void add(Span place, Counted what, Totals told) {
    totals.merge(new Topic(place, what), told, Totals::plus);
  }

  /** The mean for each name that was open, and whose place was reached. */
  public SortedMap<String, Double> means() {
    Map<Symbol, Ratio> ratios = new HashMap<>();
    places.forEach((place, countable) -> {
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
    addShares(means);
    return means;
  }

  private void addShares(Map<String, Double> means) {
    double misses =
        shares.asked().values().stream()
            .filter(share -> share.kind() == Shares.Kind.MISSED)
            .mapToDouble(share -> conditionAt(share.place()).misses())
            .sum();
    double unlearnt = misses / (misses + MISSES_LEARNT);
    shares
        .asked()
        .forEach((name, share) -> {
          Ratio ratio = ratioOf(share, unlearnt);
          if (!shares.isGiven(name) && ratio.below() > 0) {
            means.put(name, Numbers.rounded(ratio.above() / ratio.below()));
          }
        });
  }

  private Ratio ratioOf(Shares.Asked share, double unlearnt) {
    Totals tests = conditionAt(share.place());
    double calls = totalsOf(share.place(), Counted.CALL).times();
    double entries = calls - totalsOf(share.place(), Counted.OWN_CALL).times();
    return switch (share.kind()) {
      case HELD -> new Ratio(tests.sum(), tests.times());
      case MISSED -> new Ratio(tests.misses() * unlearnt, tests.times());
      case REACHED -> new Ratio(calls, entries * share.bound());
    };
  }

  /** That of a choice, or of a filter. */
  private Totals conditionAt(Span place) {
    return totals.getOrDefault(
        new Topic(place, Counted.CONDITION), totalsOf(place, Counted.AMOUNT));
  }

  /** In the order of its names. */
  private List<Ratio> ratiosAt(Span place, Countable countable) {
    Totals amounts = totalsOf(place, Counted.AMOUNT);
    Totals calls = totalsOf(place, Counted.CALL);
    Totals own = totalsOf(place, Counted.OWN_CALL);
    Totals others = new Totals(calls.times() - own.times(), calls.sum() - own.sum(), 0, 0);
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
    return totals.getOrDefault(new Topic(place, what), Totals.NONE);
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
