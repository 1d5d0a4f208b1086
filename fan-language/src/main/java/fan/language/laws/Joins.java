package fan.language.laws;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Scope;
import fan.language.tree.Skeleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The operators {@code a ++ b} and {@code sort (a ++ b)}. However they are grouped, they give all
 * the operands' elements, in turn or sorted. No proof by elements can show that, as sizes change.
 */
final class Joins {
  private Joins() {}

  static boolean isOne(Expr operator, Scope scope) {
    Expr function = operator;
    Set<Binder> followed = new HashSet<>();
    while (function instanceof Expr.Variable(Binder name, _) && followed.add(name)) {
      function = scope.valueOf(name);
    }
    if (!(function instanceof Expr.Lambda lambda)) {
      return false;
    }
    Expr body =
        lambda.body() instanceof Expr.Call sort && sort.skeleton() == Skeleton.SORT
            ? sort.arguments().getFirst()
            : lambda.body();
    return body instanceof Expr.Call join
        && join.skeleton() == Skeleton.APPEND
        && join.arguments().getFirst() instanceof Expr.Variable(Binder left, _)
        && join.arguments().getLast() instanceof Expr.Variable(Binder right, _)
        && lambda.parameters().equals(List.of(new Pattern.Name(left), new Pattern.Name(right)));
  }
}
