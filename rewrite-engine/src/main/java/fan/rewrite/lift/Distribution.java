package fan.rewrite.lift;

import static fan.language.tree.ScalarOp.ADD;
import static fan.language.tree.ScalarOp.MAX;
import static fan.language.tree.ScalarOp.MIN;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves sums and negations inside {@code max} and {@code min}, which shows {@code a + b - min a 0}
 * to be affine over (max, +). A variable may stand for its own negation: then a running minimum
 * that is subtracted, as in {@code max best (v - lowest)}, is a running maximum that is added.
 */
final class Distribution {
  private static final int MOST_SUMS = 32;

  /** A term that is added, or else subtracted. */
  private record Summand(Expr term, boolean added) {}

  private final List<Binder> variables;
  private final Set<Binder> negated;
  private final Builder build;
  private int sums;

  Distribution(List<Binder> variables, Set<Binder> negated, Builder build) {
    this.variables = variables;
    this.negated = negated;
    this.build = build;
  }

  /** The family, in the variables as they were, of a step with these results. */
  Family family(Affine over, List<Expr> results) {
    Family mirror =
        over.of(
            Affine.each(
                results.size(),
                i ->
                    spread(
                        List.of(
                            new Summand(results.get(i), !negated.contains(variables.get(i)))))));
    List<Entry> entries = turned(mirror.slots().stream().map(Family.Slot::entry).toList());
    return new Family(
        mirror.values(),
        entries.stream().map(entry -> new Family.Slot(entry, null)).toList(),
        (first, second) -> turned(mirror.compose().apply(turned(first), turned(second))),
        false);
  }

  private List<Entry> turned(List<Entry> map) {
    return Affine.each(
        map.size(),
        at ->
            at < variables.size() && negated.contains(variables.get(at))
                ? Affine.map(List.of(map.get(at)), build::negate).getFirst()
                : map.get(at));
  }

  private Expr spread(List<Summand> sum) {
    for (int at = 0; at < sum.size(); at++) {
      Expr term = sum.get(at).term();
      boolean added = sum.get(at).added();
      if (isGiven(term) || term instanceof Expr.Variable) {
        continue;
      }
      if (term instanceof Expr.If e && isGiven(e.condition())) {
        return build.choose(
            e.condition(),
            spread(sum, at, new Summand(e.whenTrue(), added)),
            spread(sum, at, new Summand(e.whenFalse(), added)));
      }
      if (!(term instanceof Expr.Operation e)) {
        throw Unliftable.notAffine();
      }
      Summand first = new Summand(e.operands().getFirst(), added);
      Summand last = new Summand(e.operands().getLast(), added);
      Summand minusLast = new Summand(last.term(), !added);
      return switch (e.op()) {
        case ADD -> spread(sum, at, first, last);
        case SUBTRACT -> spread(sum, at, first, minusLast);
        case NEGATE -> spread(sum, at, minusLast);
        case MAX, MIN ->
            build.apply(
                (e.op() == MAX) == added ? MAX : MIN,
                spread(sum, at, first),
                spread(sum, at, last));
        default -> throw Unliftable.notAffine();
      };
    }
    return collect(sum);
  }

  private Expr spread(List<Summand> sum, int at, Summand... replacement) {
    List<Summand> changed = new ArrayList<>(sum);
    changed.remove(at);
    changed.addAll(at, List.of(replacement));
    return spread(changed);
  }

  /** A Real may be infinite, so one that occurs twice is never cancelled. */
  private Expr collect(List<Summand> sum) {
    Type.Scalar type = (Type.Scalar) variables.getFirst().type();
    Map<Binder, Integer> counts = new LinkedHashMap<>();
    Expr rest = build.literal(type, 0);
    for (Summand summand : sum) {
      if (summand.term() instanceof Expr.Variable(Binder variable, _) && !isGiven(summand.term())) {
        if (type == Type.Scalar.REAL && counts.containsKey(variable)) {
          throw Unliftable.notAffine();
        }
        counts.merge(
            variable, summand.added() != negated.contains(variable) ? 1 : -1, Integer::sum);
      } else {
        rest =
            build.apply(ADD, rest, summand.added() ? summand.term() : build.negate(summand.term()));
      }
    }
    counts.values().removeIf(count -> count == 0);
    if (++sums > MOST_SUMS
        || !(counts.isEmpty() || List.copyOf(counts.values()).equals(List.of(1)))) {
      throw Unliftable.notAffine();
    }
    return counts.isEmpty()
        ? rest
        : build.apply(ADD, build.use(counts.keySet().iterator().next()), rest);
  }

  private boolean isGiven(Expr term) {
    return !Terms.reads(term, variables::contains);
  }
}
