package fan.rewrite.lift;

import static fan.language.tree.ScalarOp.GREATER;
import static fan.language.tree.ScalarOp.GREATER_OR_EQUAL;
import static fan.language.tree.ScalarOp.LESS;
import static fan.language.tree.ScalarOp.LESS_OR_EQUAL;
import static fan.language.tree.ScalarOp.MAX;
import static fan.language.tree.ScalarOp.MIN;

import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Finds the {@code if}s on the accumulator that are a {@code max} or a {@code min}.
 *
 * <p>On Reals the two differ: {@code max} passes a NaN on, and an {@code if} takes its {@code
 * else}. So the lifted operator gets an {@code if} too, with the same side in its {@code else}.
 */
final class Extrema {
  private static final Set<ScalarOp> COMPARISONS =
      Set.of(LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL);

  private final Step step;
  private final Identities identities;
  private final Builder build;
  private final Map<ScalarOp, Boolean> nanKeepsAccumulator = new EnumMap<>(ScalarOp.class);
  private final List<ScalarOp> met = new ArrayList<>();
  private final List<Expr> results;

  Extrema(List<Expr> written, Step step, Identities identities) {
    this.step = step;
    this.identities = identities;
    this.build = identities.build();
    this.results = written.stream().map(this::rewrite).toList();
    if (!nanKeepsAccumulator.isEmpty()
        && (written.size() > 1 || Set.copyOf(met).size() < met.size())) {
      throw wouldChangeNaN();
    }
  }

  List<Expr> results() {
    return results;
  }

  /** Whether the results mean what they would with {@code max} and {@code min}, even for NaN. */
  boolean passesNaNOn() {
    return nanKeepsAccumulator.isEmpty();
  }

  /** How to write a semiring's sum of the accumulator's side and the other. */
  BinaryOperator<Expr> sum(ScalarOp op) {
    Boolean keeps = nanKeepsAccumulator.get(op);
    if (keeps == null) {
      return (own, other) -> build.apply(op, own, other);
    }
    return (own, other) -> {
      Expr challenger = keeps ? other : own;
      Expr otherwise = keeps ? own : other;
      return build.choose(
          build.operation(op == MAX ? GREATER : LESS, challenger, otherwise),
          challenger,
          otherwise);
    };
  }

  private Expr rewrite(Expr term) {
    if (step.isGiven(term)) {
      return term;
    }
    if (term instanceof Expr.If choice
        && !step.isGiven(choice.condition())
        && term.type() != Type.Scalar.BOOL) {
      return extremum(choice);
    }
    if (term instanceof Expr.Operation e && (e.op() == MAX || e.op() == MIN)) {
      met.add(e.op());
    }
    return Trees.mapChildren(term, this::rewrite);
  }

  private Expr extremum(Expr.If choice) {
    for (ScalarOp op : List.of(MAX, MIN)) {
      Expr plain = build.operation(op, choice.whenTrue(), choice.whenFalse());
      if (identities.areEqual(choice, plain)) {
        if (choice.type() == Type.Scalar.REAL) {
          if (!(choice.condition() instanceof Expr.Operation test
                  && COMPARISONS.contains(test.op()))
              || step.isGiven(choice.whenTrue()) == step.isGiven(choice.whenFalse())) {
            throw wouldChangeNaN();
          }
          nanKeepsAccumulator.put(op, step.isGiven(choice.whenTrue()));
        }
        return rewrite(plain);
      }
    }
    throw Unliftable.notAffine();
  }

  private static Unliftable wouldChangeNaN() {
    return new Unliftable(
        "its `if`s on Reals would treat a NaN differently; write `max` and `min`");
  }
}
