package fan.rewrite.lift;

import fan.language.laws.Claim;
import fan.language.laws.Laws;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.List;

/** Asks the prover whether two scalars are equal, for all values at which neither fails. */
record Identities(Laws laws, Builder build) {

  /** {@code \p _ -> differ and p} is commutative exactly if they never differ. */
  boolean areEqual(Expr first, Expr second) {
    Binder operand = Binder.generated("p", Type.Scalar.BOOL, build.span());
    Expr differ = build.operation(ScalarOp.NOT_EQUAL, first, second);
    Expr witness =
        new Expr.Lambda(
            List.of(new Pattern.Name(operand), new Pattern.Wildcard(Type.Scalar.BOOL)),
            build.operation(ScalarOp.AND, differ, build.use(operand)),
            build.span());
    return laws.decide(new Claim(Law.COMMUTATIVE, witness), build.scope()).holds();
  }

  boolean isAssociative(Expr operator) {
    return laws.decide(new Claim(Law.ASSOCIATIVE, operator), build.scope()).holds();
  }
}
