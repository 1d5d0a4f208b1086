package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Doubles or halves the number of a {@code using chunk} or a {@code using threshold}. */
final class Granularity extends CodedRule {
  private final boolean coarser;

  private Granularity(boolean coarser, String purpose) {
    super(
        coarser ? "coarser" : "finer",
        "Tasks",
        purpose,
        example(
            "farm f a using chunk 8",
            "farm f a using chunk " + (coarser ? 16 : 4),
            "the chunk or the threshold is a whole number"),
        List.of("e using chunk k", "e using threshold k"));
    this.coarser = coarser;
  }

  static List<Rule> rules() {
    return List.of(
        new Granularity(true, "Tasks become twice as large, so fewer are paid for"),
        new Granularity(false, "Tasks become half as large, so they spread more evenly"));
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Call using = (Expr.Call) site.node();
    if (!(using.arguments().getFirst() instanceof Expr.Literal number)
        || number.type() != Type.Scalar.INT) {
      return Optional.empty();
    }
    long changed = coarser ? number.bits() * 2 : number.bits() / 2;
    if (changed < 1) {
      return Optional.empty();
    }
    Expr governed = using.arguments().getLast();
    Binder hole = Binder.generated("e", governed.type(), governed.span());
    List<Expr> arguments =
        List.of(
            Expr.Literal.ofInt(changed, number.span()), new Expr.Variable(hole, governed.span()));
    Expr term = new Expr.Call(using.skeleton(), arguments, using.type(), using.span());
    return rewrite(() -> List.of(new Replacement(using, term, Map.of(hole, governed))));
  }
}
