package fan.rewrite.term;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Trees;

/** How a term uses one variable. */
public record Uses(int count, boolean insideFunction) {
  private static final Uses NONE = new Uses(0, false);

  public static Uses of(Binder variable, Expr term) {
    if (term instanceof Expr.Variable use) {
      return use.binder().equals(variable) ? new Uses(1, false) : NONE;
    }
    int count = 0;
    boolean inside = false;
    for (Expr child : Trees.children(term)) {
      Uses uses = of(variable, child);
      count += uses.count;
      inside |= uses.insideFunction;
    }
    return count == 0 ? NONE : new Uses(count, inside || term instanceof Expr.Lambda);
  }

  /** Whether a value written in its place would be computed at most once. */
  public boolean atMostOnce() {
    return count <= 1 && !insideFunction;
  }
}
