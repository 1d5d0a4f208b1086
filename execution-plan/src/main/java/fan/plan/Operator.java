package fan.plan;

import fan.language.laws.Verdict;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import java.util.function.Function;

/**
 * What a scan, a reduction or a histogram combines with. Its laws are decided when first asked for.
 *
 * @param function from the left operand's values and then the right one's
 * @param source the skeleton's argument, as it is written
 */
public record Operator(Block function, Expr source, Function<Law, Verdict> laws) {
  public Verdict associativity() {
    return laws.apply(Law.ASSOCIATIVE);
  }

  public Verdict commutativity() {
    return laws.apply(Law.COMMUTATIVE);
  }

  Operator withFunction(Block changed) {
    return new Operator(changed, source, laws);
  }
}
