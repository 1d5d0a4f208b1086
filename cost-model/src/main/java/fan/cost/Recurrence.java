package fan.cost;

import static fan.cost.formula.Quantity.ONE;

import fan.cost.formula.Formula;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A library of recurrences with upper bounds in closed form, after chapter 6 of Loidl's thesis on
 * granularity: a measure that falls by a constant or to a fraction, in one call or in several.
 */
final class Recurrence {
  /** One recursive call takes the measure {@code m} to {@code ratio * m + shift}. */
  private record Descent(double ratio, double shift) {
    boolean steps() {
      return ratio == 1 && shift < 0;
    }

    boolean divides() {
      return ratio > 0 && ratio < 1;
    }

    /** The least that it takes off the measure. */
    double step() {
      return steps() ? -shift : 1;
    }
  }

  private final int branching;
  private final Quantity measure;
  private final List<Descent> descents;
  private final List<Map<Symbol, @Nullable Quantity>> calls;
  private final Quantity work;

  private Recurrence(
      int branching,
      Quantity measure,
      List<Descent> descents,
      List<Map<Symbol, @Nullable Quantity>> calls,
      Quantity work) {
    this.branching = branching;
    this.measure = measure.atLeastZero();
    this.descents = descents;
    this.calls = calls;
    this.work = work;
  }

  /**
   * A bound on the whole recursion's cost, or null if the library has none.
   *
   * @param calls for each recursive call, what it passes for each parameter; null where unknown
   * @param work the cost of the body, without the recursive calls
   */
  static @Nullable Quantity solve(
      RecursionShape shape, List<Map<Symbol, @Nullable Quantity>> calls, Quantity work) {
    List<Quantity> bounds = new ArrayList<>();
    for (Quantity measure : shape.measures()) {
      List<Descent> descents = new ArrayList<>();
      for (var call : calls) {
        Descent descent = descentOf(measure, call);
        if (descent != null && (descent.steps() || descent.divides())) {
          descents.add(descent);
        }
      }
      // A measure that shrinks towards 0 from below is the other half of an equality.
      boolean fromAbove = descents.stream().allMatch(Descent::steps) || isPositive(measure);
      if (descents.size() == calls.size() && fromAbove) {
        bounds.add(new Recurrence(shape.branching(), measure, descents, calls, work).bound());
      }
    }
    boolean lostTrack =
        work.formula().symbols().stream()
            .anyMatch(symbol -> calls.stream().anyMatch(call -> isUnknownIn(call, symbol)));
    return lostTrack ? null : bounds.stream().reduce(Quantity::orLess).orElse(null);
  }

  private static boolean isUnknownIn(Map<Symbol, @Nullable Quantity> call, Symbol parameter) {
    return call.containsKey(parameter) && call.get(parameter) == null;
  }

  /** Whether it grows with some size, as {@code k} and {@code high - low} do. */
  private static boolean isPositive(Quantity measure) {
    Formula formula = measure.formula();
    return formula.symbols().stream().anyMatch(each -> slope(formula, each).orElse(0) > 0);
  }

  private static @Nullable Descent descentOf(
      Quantity measure, Map<Symbol, @Nullable Quantity> call) {
    Formula before = measure.formula();
    if (before.symbols().stream().anyMatch(symbol -> isUnknownIn(call, symbol))) {
      return null;
    }
    Formula after = measure.substitute(call::get).formula();
    for (Symbol symbol : before.symbols()) {
      double was = slope(before, symbol).orElse(0);
      if (was != 0) {
        double ratio = slope(after, symbol).orElse(0) / was;
        OptionalDouble shift = after.minus(before.times(Formula.of(ratio))).constant();
        return shift.isPresent() ? new Descent(ratio, shift.getAsDouble()) : null;
      }
    }
    return null;
  }

  /** What a formula gains when a symbol gains 1, if that is constant. */
  static OptionalDouble slope(Formula formula, Symbol symbol) {
    return formula
        .substitute(s -> s.equals(symbol) ? Formula.of(s).plus(Formula.ONE) : Formula.of(s))
        .minus(formula)
        .constant();
  }

  private Quantity bound() {
    return descents.stream().allMatch(Descent::divides) ? dividing() : stepping();
  }

  /** Linear, quadratic or geometric. */
  private Quantity stepping() {
    double step = descents.stream().mapToDouble(Descent::step).min().orElseThrow();
    Quantity depth = step == 1 ? measure : measure.over(Quantity.of(step)).plus(ONE);
    Quantity last = workAfter(depth);
    if (branching > 1) {
      Quantity nodes = descents.size() == branching ? nodesInALopsidedTree() : nodesInATree(depth);
      return nodes.times(work.orGreater(last));
    }
    // The mean of the ends bounds a convex function from above.
    Quantity mean =
        work.formula().isPolynomial() ? work.plus(last).times(0.5) : work.orGreater(last);
    return depth.plus(ONE).times(mean);
  }

  /** The body's cost so many calls down, where each moves a parameter by a constant. */
  private Quantity workAfter(Quantity depth) {
    Map<Symbol, Quantity> moved = new HashMap<>();
    work.symbols()
        .forEach((parameter, value) ->
            moveOf(parameter)
                .ifPresent(move ->
                    moved.put(parameter, Quantity.of(parameter, value).plus(depth.times(move)))));
    return work.substitute(moved::get);
  }

  /** The most that any call adds to a parameter, if each adds a constant. */
  private OptionalDouble moveOf(Symbol parameter) {
    double most = Double.NEGATIVE_INFINITY;
    for (var call : calls) {
      Quantity passed = call.get(parameter);
      OptionalDouble move =
          passed == null
              ? OptionalDouble.empty()
              : passed.formula().minus(Formula.of(parameter)).constant();
      if (move.isEmpty()) {
        return move;
      }
      most = Math.max(most, move.getAsDouble());
    }
    return OptionalDouble.of(most);
  }

  /** Halving, two halves, and the master theorem's other cases. */
  private Quantity dividing() {
    double ratio = descents.stream().mapToDouble(Descent::ratio).max().orElseThrow();
    // Rounding up, or a base case above 0, adds a level that the logarithm does not count.
    boolean exact = descents.stream().allMatch(each -> each.shift() == 0);
    Quantity halvings = (exact ? measure : measure.plus(ONE)).log();
    Quantity depth = halvings.times(-Math.log(2) / Math.log(ratio)).plus(ONE);
    Quantity count =
        branching == 1
            ? depth.plus(ONE)
            : partitions() ? measure.times(2).plus(ONE) : nodesInATree(depth);
    double growth = branching * ratio;
    if (growth > 1 || !work.formula().isPolynomial()) {
      return count.times(work);
    }
    Quantity fixed = work.substitute(each -> changes(each) ? Quantity.ZERO : null);
    Quantity levels = growth == 1 ? depth.plus(ONE) : Quantity.of(1 / (1 - growth));
    return count.times(fixed).plus(levels.times(work.minus(fixed)));
  }

  /** Whether the calls share out {@code measure + 1} items, so that each leaf has one. */
  private boolean partitions() {
    return descents.size() == branching
        && descents.stream().mapToDouble(Descent::ratio).sum() <= 1
        && descents.stream().mapToDouble(d -> d.shift() + 1).sum() <= 1;
  }

  private boolean changes(Symbol parameter) {
    return calls.getFirst().containsKey(parameter)
        && !moveOf(parameter).equals(OptionalDouble.of(0));
  }

  private Quantity nodesInATree(Quantity depth) {
    return depth.asPowerOf(branching).times(branching / (branching - 1.0));
  }

  /** It grows by the root of its characteristic equation, as Fibonacci's does by 1.618. */
  private Quantity nodesInALopsidedTree() {
    double low = 1;
    double high = branching;
    while (high - low > 1e-4) {
      double base = (low + high) / 2;
      if (descents.stream().mapToDouble(each -> Math.pow(base, -each.step())).sum() > 1) {
        low = base;
      } else {
        high = base;
      }
    }
    double overshoot = descents.stream().mapToDouble(Descent::step).max().orElseThrow() - 1;
    return measure.plus(Quantity.of(overshoot)).asPowerOf(high).times(2);
  }
}
