package fan.rewrite.term;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Whether two terms of one program are the same, up to the names that they bind. */
public final class Equivalence {
  private final Map<Binder, Binder> paired = new HashMap<>();

  private Equivalence() {}

  /** Either may be a name for its term. */
  public static boolean same(Expr first, Expr second, Scope scope) {
    return first.type().equals(second.type())
        && new Equivalence().terms(resolve(first, scope), resolve(second, scope));
  }

  /** The term behind a name, or behind a chain of names. */
  public static Expr resolve(Expr term, Scope scope) {
    List<Binder> passed = new ArrayList<>();
    Expr resolved = term;
    while (resolved instanceof Expr.Variable variable && !passed.contains(variable.binder())) {
      passed.add(variable.binder());
      Expr value = scope.valueOf(variable.binder());
      resolved = value == null || value instanceof Expr.Extern ? resolved : value;
    }
    return resolved;
  }

  private boolean terms(Expr first, Expr second) {
    return Trees.same(first, second)
        || (first.getClass().equals(second.getClass())
            && nodes(first, second)
            && all(Trees.children(first), Trees.children(second), this::terms));
  }

  private boolean nodes(Expr first, Expr second) {
    return switch (first) {
      case Expr.Variable e ->
          paired.getOrDefault(e.binder(), e.binder()).equals(((Expr.Variable) second).binder());
      case Expr.Literal e ->
          e.type() == second.type() && e.bits() == ((Expr.Literal) second).bits();
      case Expr.Project e -> e.component() == ((Expr.Project) second).component();
      case Expr.Operation e -> e.op() == ((Expr.Operation) second).op();
      case Expr.Call e -> e.skeleton() == ((Expr.Call) second).skeleton();
      case Expr.Elements e -> e.type().equals(second.type());
      case Expr.Lambda e ->
          all(e.parameters(), ((Expr.Lambda) second).parameters(), this::patterns);
      case Expr.Let e -> all(e.bindings(), ((Expr.Let) second).bindings(), this::bindings);
      case Expr.Tuple _, Expr.Index _, Expr.If _, Expr.Apply _ -> true;
      case Expr.Contract _, Expr.Extern _ -> false;
    };
  }

  private boolean bindings(Binding first, Binding second) {
    return first.kind() == second.kind() && patterns(first.pattern(), second.pattern());
  }

  private boolean patterns(Pattern first, Pattern second) {
    if (first instanceof Pattern.Tuple a && second instanceof Pattern.Tuple b) {
      return all(a.components(), b.components(), this::patterns);
    }
    if (first instanceof Pattern.Name a && second instanceof Pattern.Name b) {
      paired.put(a.binder(), b.binder());
    }
    return first.type().equals(second.type());
  }

  private static <T> boolean all(List<T> firsts, List<T> seconds, BiPredicate<T, T> same) {
    boolean all = firsts.size() == seconds.size();
    for (int at = 0; all && at < firsts.size(); at++) {
      all = same.test(firsts.get(at), seconds.get(at));
    }
    return all;
  }
}
