package fan.rewrite.apply;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sorts the bindings around a new term. A helper goes into {@code where} if it reads no equation
 * and no parameter, and otherwise stays beside the term.
 */
final class Helpers {
  private final Layout layout;
  private final Map<Binder, Binding> byName = new HashMap<>();
  private final Set<Binding> reached = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Binding> inOrderOfNeed = new ArrayList<>();
  private final Set<Binder> local = new HashSet<>();

  private Helpers(Layout layout, Expr.Let let, List<Expr> otherReaders) {
    this.layout = layout;
    let.bindings().forEach(b -> b.pattern().binders().forEach(name -> byName.put(name, b)));
    reach(let.body());
    otherReaders.forEach(this::reach);
    int known;
    do {
      known = local.size();
      inOrderOfNeed.stream()
          .filter(this::isLocal)
          .forEach(b -> local.addAll(b.pattern().binders()));
    } while (local.size() > known);
  }

  /** The other readers are the rewrite's later terms, which may read this one's bindings. */
  static Patch patch(Layout layout, Place place, Expr term, List<Expr> otherReaders) {
    if (!(term instanceof Expr.Let let)) {
      return underDelay(new Patch(place, List.of(), List.of(), term));
    }
    Helpers helpers = new Helpers(layout, let, otherReaders);
    for (Binding binding : helpers.inOrderOfNeed) {
      if (helpers.needsNoName(binding)) {
        return patch(layout, place, inline(binding, let), otherReaders);
      }
    }
    List<Binding> definitions =
        let.bindings().stream()
            .filter(binding -> helpers.reached.contains(binding) && !helpers.isLocal(binding))
            .toList();
    List<Binding> equations =
        helpers.inOrderOfNeed.stream().filter(helpers::isLocal).map(Helpers::besideTerm).toList();
    return underDelay(new Patch(place, definitions, equations, let.body()));
  }

  private void reach(Expr term) {
    for (Binder variable : Trees.freeVariables(term)) {
      Binding binding = byName.get(variable);
      if (binding != null && reached.add(binding)) {
        reach(binding.value());
        inOrderOfNeed.add(binding);
      }
    }
  }

  private boolean isLocal(Binding binding) {
    return binding.kind() != Binding.Kind.DEFINITION
        || Trees.freeVariables(binding.value()).stream()
            .anyMatch(v -> byName.containsKey(v) ? local.contains(v) : !layout.isStatic(v));
  }

  /** Another name for a function, a built-in, or a lazy value that no {@code where} can hold. */
  private boolean needsNoName(Binding binding) {
    Expr value = binding.value();
    if (binding.kind() != Binding.Kind.DEFINITION
        || binding.pattern().binders().size() != 1
        || Terms.reads(value, binding.pattern().binders()::contains)) {
      return false;
    }
    return value instanceof Expr.Lambda lambda
        ? lambda.notation() == Notation.POINT_FREE && Simplifier.isSmallValue(lambda)
        : value instanceof Expr.Variable || isLocal(binding);
  }

  private static Expr inline(Binding helper, Expr.Let let) {
    List<Binding> others =
        let.bindings().stream().filter(each -> !Trees.same(each.value(), helper.value())).toList();
    Map<Binder, Expr> value = Map.of(helper.pattern().binders().getFirst(), helper.value());
    return Simplifier.simplify(Substitution.replace(Terms.let(others, let.body()), value));
  }

  private static Binding besideTerm(Binding binding) {
    return binding.kind() == Binding.Kind.DEFINITION
        ? Terms.bind(Binding.Kind.LOCAL_FUNCTION, binding.pattern(), binding.value())
        : binding;
  }

  /** A {@code delay} around the old term moves to the new term's stage, or goes if it has none. */
  private static Patch underDelay(Patch patch) {
    Place above = patch.place().above();
    return Terms.isCall(above.node(), Skeleton.DELAY)
        ? new Patch(above, patch.definitions(), patch.equations(), delayed(patch.term()))
        : patch;
  }

  private static Expr delayed(Expr term) {
    if (Terms.isStage(term)) {
      return new Expr.Call(Skeleton.DELAY, List.of(term), term.type(), term.span());
    }
    return term instanceof Expr.Project ? Trees.mapChildren(term, Helpers::delayed) : term;
  }
}
