package fan.language.laws;

import fan.language.tree.Expr;
import fan.language.tree.Law;
import java.util.List;

/**
 * That a law holds of these operators for all operands, and for all values of the data that the
 * operators read from around them. An operator whose type is not {@code T -> T -> T} has no law.
 */
public record Claim(Law law, List<Expr> operators) {
  public Claim {
    operators = List.copyOf(operators);
  }

  public Claim(Law law, Expr... operators) {
    this(law, List.of(operators));
  }
}
