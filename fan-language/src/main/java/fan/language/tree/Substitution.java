package fan.language.tree;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies terms and replaces variables, keeping each binder bound in one place. */
public final class Substitution {
  private Substitution() {}

  /** A copy that binds fresh variables, so that it may stand beside the original. */
  public static Expr copy(Expr term) {
    Map<Binder, Binder> fresh = new HashMap<>();
    Trees.forEach(term, node -> Trees.boundBy(node).forEach(b -> fresh.put(b, b.fresh())));
    return rename(term, fresh);
  }

  /** Puts a copy of its replacement at each use of a variable. What it leaves alone is shared. */
  public static Expr replace(Expr term, Map<Binder, ? extends Expr> replacements) {
    if (term instanceof Expr.Variable variable) {
      Expr replacement = replacements.get(variable.binder());
      return replacement == null ? term : copy(replacement);
    }
    return Trees.mapChildren(term, child -> replace(child, replacements));
  }

  /** Renames variables where they are bound and where they are used. Every node is new. */
  public static Expr rename(Expr term, Map<Binder, Binder> renaming) {
    List<Expr> children = Trees.children(term).stream().map(c -> rename(c, renaming)).toList();
    return switch (Trees.withChildren(term, children)) {
      case Expr.Variable e ->
          new Expr.Variable(renaming.getOrDefault(e.binder(), e.binder()), e.span());
      case Expr.Lambda e ->
          new Expr.Lambda(
              e.parameters().stream().map(p -> rename(p, renaming)).toList(),
              e.body(),
              e.notation(),
              e.span());
      case Expr.Let e ->
          new Expr.Let(
              e.bindings().stream().map(b -> rename(b, renaming)).toList(), e.body(), e.span());
      case Expr.Contract e ->
          new Expr.Contract(
              e.header().rename(b -> renaming.getOrDefault(b, b)), e.body(), e.span());
      case Expr.Literal e -> new Expr.Literal(e.type(), e.bits(), e.text(), e.span());
      case Expr other -> other;
    };
  }

  private static Pattern rename(Pattern pattern, Map<Binder, Binder> renaming) {
    return pattern.rename(binder -> renaming.getOrDefault(binder, binder));
  }

  private static Binding rename(Binding binding, Map<Binder, Binder> renaming) {
    return new Binding(
        binding.kind(),
        rename(binding.pattern(), renaming),
        binding.value(),
        binding.comments(),
        binding.span());
  }
}
