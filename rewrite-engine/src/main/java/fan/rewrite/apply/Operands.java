package fan.rewrite.apply;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.rewrite.rule.Replacement;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts a match's operands into the rule's terms, so that each is still computed once. */
final class Operands {
  private final Layout layout;
  private final List<Place> targets;
  private final List<Patch> shared = new ArrayList<>();

  Operands(Layout layout, List<Place> targets) {
    this.layout = layout;
    this.targets = targets;
  }

  /** The patches that give a name to operands that an equation which stays also computes. */
  List<Patch> shared() {
    return shared;
  }

  Expr fill(Replacement replacement) {
    Expr term = replacement.term();
    List<Binding> bindings = new ArrayList<>();
    Map<Binder, Expr> values = new HashMap<>();
    replacement
        .operands()
        .forEach((placeholder, operand) -> {
          Uses uses = Uses.of(placeholder, term);
          if (uses.count() > 0) {
            values.put(placeholder, valueFor(placeholder, operand, uses, bindings));
          }
        });
    Set<Binder> parameters = new HashSet<>();
    Set<Binder> anonymous = new HashSet<>();
    collectParameters(term, false, parameters, anonymous);
    Expr filled = Terms.let(bindings, Substitution.replace(term, values));
    return Simplifier.simplify(filled, parameters, anonymous);
  }

  private static void collectParameters(
      Expr term, boolean named, Set<Binder> parameters, Set<Binder> anonymous) {
    if (term instanceof Expr.Lambda) {
      parameters.addAll(Trees.boundBy(term));
      anonymous.addAll(named ? List.of() : Trees.boundBy(term));
    }
    for (Expr child : Trees.children(term)) {
      collectParameters(child, term instanceof Expr.Let, parameters, anonymous);
    }
  }

  private Expr valueFor(Binder placeholder, Expr operand, Uses uses, List<Binding> bindings) {
    Expr value = Substitution.copy(operand);
    Binder name = Binder.named(placeholder.name(), operand.type(), operand.span());
    Expr.Variable named = new Expr.Variable(name, operand.span());
    if (isComputedElsewhere(operand)) {
      Patch patch =
          new Patch(
              layout.placeOf(operand), List.of(), List.of(Binding.equation(name, value)), named);
      shared.add(patch);
      return named;
    }
    if (value instanceof Expr.Let let && !value.type().isData()) {
      bindings.addAll(let.bindings());
      value = let.body();
    }
    if (mayStandAtEachUse(value, uses)) {
      return value;
    }
    Binding.Kind kind =
        value instanceof Expr.Lambda ? Binding.Kind.DEFINITION : Binding.Kind.EQUATION;
    bindings.add(Terms.bind(kind, new Pattern.Name(name), value));
    return named;
  }

  private boolean mayStandAtEachUse(Expr value, Uses uses) {
    return uses.atMostOnce()
        || Simplifier.isSmallValue(value)
        || (value instanceof Expr.Lambda && uses.count() == 1)
        || (Terms.isArrangementOfValues(value) && !uses.insideFunction())
        || isShortOfArguments(value);
  }

  private boolean isShortOfArguments(Expr value) {
    return value instanceof Expr.Apply apply
        && apply.function() instanceof Expr.Variable function
        && layout.valueOf(function.binder()) instanceof Expr.Lambda lambda
        && apply.arguments().size() < lambda.parameters().size()
        && apply.arguments().stream().allMatch(Simplifier::isSmallValue);
  }

  private boolean isComputedElsewhere(Expr operand) {
    if (!operand.type().isData() || !layout.contains(operand) || !doesWork(operand)) {
      return false;
    }
    Place place = layout.placeOf(operand);
    Place statement = place.statement();
    return statement.isInSequence()
        && targets.getFirst().isInside(statement.above())
        && staysAfterwards(place);
  }

  private static boolean doesWork(Expr term) {
    return Terms.anyNode(
        term,
        node ->
            node instanceof Expr.Apply
                || (node instanceof Expr.Call call
                    && call.skeleton().role() != Skeleton.Role.ARRANGING));
  }

  /** Whether something beside the rewritten nodes reads the equation that a place is in. */
  private boolean staysAfterwards(Place place) {
    if (targets.stream().anyMatch(place::isInside)) {
      return false;
    }
    Binding binding = place.statement().binding();
    if (binding == null || !(binding.pattern() instanceof Pattern.Name(Binder name))) {
      return true;
    }
    List<Place> readers = layout.readersOf(name);
    return readers.size() != 1 || binding.isLazy() || staysAfterwards(readers.getFirst());
  }
}
