package fan.cost;

import fan.cost.formula.Formula;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ties the size that a running {@code divcon} reads off a problem to a measure of its recurrence,
 * so that a problem can be made up for any size.
 *
 * @param pivot a parameter that the parts change, and that moves the measure by {@code slope}
 * @param offset the size less the measure
 */
record ProblemSize(Quantity measure, Symbol pivot, double slope, double offset) {
  /** The measure of a problem that is made up. */
  static final Symbol MEASURE = new Symbol("#measure", Symbol.Kind.SIZE);

  /** Its cost is derived at this measure, and then read at any. */
  private static final double NOMINAL = 1024;

  /** Beyond this, a problem that is still too small to divide is taken to be a misreading. */
  private static final long LARGEST = 1L << 40;

  /** One for each of the measures that is the size but for a constant. */
  static List<ProblemSize> of(
      Value size, Block body, List<Quantity> measures, Set<Symbol> changing, Extents extents) {
    Map<Value, Step> definers = new HashMap<>();
    body.forEachStep(step -> step.results().forEach(result -> definers.put(result, step)));
    List<ProblemSize> found = new ArrayList<>();
    for (Quantity reading : readings(size, definers, extents)) {
      for (Quantity measure : measures) {
        Formula formula = measure.formula();
        OptionalDouble offset = reading.formula().minus(formula).constant();
        for (Symbol pivot : formula.symbols()) {
          double slope = Recurrence.slope(formula, pivot).orElse(0);
          if (offset.isPresent() && slope > 0 && changing.contains(pivot)) {
            found.addFirst(new ProblemSize(measure, pivot, slope, offset.getAsDouble()));
          } else if (offset.isPresent() && slope < 0 && changing.contains(pivot)) {
            found.add(new ProblemSize(measure, pivot, slope, offset.getAsDouble()));
          }
        }
      }
    }
    return found;
  }

  /** What a Real may be in terms of Ints. A distance is a difference either way round. */
  private static List<Quantity> readings(Value real, Map<Value, Step> definers, Extents extents) {
    if (!(definers.get(real) instanceof Step.Compute step)) {
      return List.of();
    }
    Value first = step.operands().getFirst();
    List<Quantity> left = readings(first, definers, extents);
    return switch (step.op()) {
      case TO_REAL -> {
        Quantity whole = extents.valueOf(first);
        yield whole == null ? List.of() : List.of(whole);
      }
      case ABS ->
          left.isEmpty() ? left : List.of(left.getFirst(), Quantity.ZERO.minus(left.getFirst()));
      case SUBTRACT ->
          readings(step.operands().getLast(), definers, extents).stream()
              .flatMap(right -> left.stream().map(each -> each.minus(right)))
              .toList();
      default -> List.of();
    };
  }

  /**
   * The parameters of a problem whose measure is {@link #MEASURE}.
   *
   * @param whole the call's own, of which those that do not change are kept
   * @param others the value of each that changes, apart from the pivot
   */
  Map<Symbol, @Nullable Quantity> problem(
      Map<Symbol, @Nullable Quantity> whole, Set<Symbol> changing, double others) {
    Map<Symbol, @Nullable Quantity> problem = new HashMap<>(whole);
    changing.forEach(each -> problem.put(each, Quantity.of(others)));
    problem.put(pivot, Quantity.ZERO);
    Quantity rest = measure.substitute(problem::get);
    problem.put(pivot, Quantity.of(MEASURE, NOMINAL).minus(rest).times(1 / slope));
    return problem;
  }

  /** The least size at which a work, in terms of {@link #MEASURE}, reaches the grain. */
  double sizeFor(Quantity work, double grain) {
    long high = 1;
    while (work.with(MEASURE, (double) high).value() < grain) {
      if (high == LARGEST) {
        return Cutoff.NONE;
      }
      high *= 2;
    }
    for (long low = high / 2; high - low > 1; ) {
      long middle = (low + high) / 2;
      if (work.with(MEASURE, (double) middle).value() < grain) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return (double) high + offset;
  }
}
