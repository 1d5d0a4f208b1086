package fan.cost;

import static fan.cost.formula.Quantity.ONE;

import fan.cost.formula.Formula;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import java.util.ArrayList;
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
    Quantity least = null;
    for (Quantity measure : shape.measures()) {
      List<Descent> descents = new ArrayList<>();
      for (var call : calls) {
        Descent descent = descentOf(measure, call);
        if (descent != null && (descent.steps() || descent.divides())) {
          descents.add(descent);
        }
      }
      // A measure that shrinks towards 0 from below is the other half of an equality.
      boolean fromAbove = descents.stream().allMatch(Descent::steps) || isPositive(measure, calls);
      if (descents.size() == calls.size() && fromAbove) {
        Quantity bound = new Recurrence(shape.branching(), measure, descents, calls, work).bound();
        least = least == null || bound == null ? first(least, bound) : least.orLess(bound);
      }
    }
    return least;
  }

  private static @Nullable Quantity first(@Nullable Quantity one, @Nullable Quantity other) {
    return one != null ? one : other;
  }

  /** Whether it grows with its last parameter, as {@code k} and {@code high - low} do. */
  private static boolean isPositive(Quantity measure, List<Map<Symbol, @Nullable Quantity>> calls) {
    Formula formula = measure.formula();
    return calls.getFirst().keySet().stream().anyMatch(each -> slope(formula, each).orElse(0) > 0);
  }

  private static @Nullable Descent descentOf(
      Quantity measure, Map<Symbol, @Nullable Quantity> call) {
    Formula before = measure.formula();
    if (before.symbols().stream().anyMatch(s -> call.containsKey(s) && call.get(s) == null)) {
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
  private static OptionalDouble slope(Formula formula, Symbol symbol) {
    return formula
        .substitute(s -> s.equals(symbol) ? Formula.of(s).plus(Formula.ONE) : Formula.of(s))
        .minus(formula)
        .constant();
  }

  private @Nullable Quantity bound() {
    if (work.formula().symbols().stream().anyMatch(this::isLostTrackOf)) {
      return null;
    }
    return descents.stream().allMatch(Descent::divides) ? dividing() : stepping();
  }

  private boolean isLostTrackOf(Symbol parameter) {
    return calls.stream()
        .anyMatch(call -> call.containsKey(parameter) && call.get(parameter) == null);
  }

  /** Linear, quadratic or geometric. A call that divides the measure takes at least 1 off it. */
  private Quantity stepping() {
    double step =
        descents.stream().mapToDouble(d -> d.steps() ? -d.shift() : 1).min().orElseThrow();
    Quantity depth = step == 1 ? measure : measure.over(Quantity.of(step)).plus(ONE);
    Quantity last = workAfter(depth);
    if (branching > 1) {
      return nodesInATree(depth).times(work.orGreater(last));
    }
    // The mean of the ends bounds a convex function from above.
    Quantity mean =
        work.formula().isPolynomial() ? work.plus(last).times(0.5) : work.orGreater(last);
    return depth.plus(ONE).times(mean);
  }

  /** The body's cost so many calls down, where each moves a parameter by a constant. */
  private Quantity workAfter(Quantity depth) {
    return work.substitute(
        parameter -> {
          Quantity start = work.symbols().containsKey(parameter) ? symbol(parameter) : null;
          OptionalDouble move = moveOf(parameter);
          return start == null || move.isEmpty()
              ? null
              : start.plus(depth.times(move.getAsDouble()));
        });
  }

  private Quantity symbol(Symbol parameter) {
    return Quantity.of(parameter, work.symbols().getOrDefault(parameter, 0.0));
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
    Quantity depth = measure.plus(ONE).log().times(-Math.log(2) / Math.log(ratio)).plus(ONE);
    if (descents.stream().allMatch(d -> d.shift() == 0)) {
      depth = measure.log().times(-Math.log(2) / Math.log(ratio)).plus(ONE);
    }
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
}
