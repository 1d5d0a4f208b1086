package fan.rewrite.apply;

import fan.language.source.Comments;
import fan.language.source.FanException;
import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Program;
import fan.language.tree.Scope;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.rewrite.rule.Condition;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes side conditions into a program as assumptions. An {@code assume} names definitions, so a
 * lambda, a local function or a rule's helper first becomes one.
 */
public final class Assumer {
  private final Layout layout;
  private final Place site;
  private final FreshNames names;
  private final Splice splice = new Splice();
  private final IdentityHashMap<Expr, Binder> namedLambdas = new IdentityHashMap<>();
  private final Map<Binder, Binder> defined = new HashMap<>();

  private Assumer(Layout layout, Place site) {
    this.layout = layout;
    this.site = site;
    this.names = new FreshNames(layout, Set.of());
  }

  public static Program assume(List<Condition> conditions, Layout layout, Place site) {
    Assumer assumer = new Assumer(layout, site);
    List<Assumption> assumptions = new ArrayList<>(layout.assumptions());
    for (Condition condition : conditions) {
      List<Assumption.Subject> subjects =
          condition.claim().operators().stream()
              .map(operator -> assumer.subject(operator, condition.scope()))
              .toList();
      Assumption assumption =
          new Assumption(condition.claim().law(), subjects, Comments.NONE, site.node().span());
      if (!assumptions.contains(assumption)) {
        assumptions.add(assumption);
      }
    }
    Program program = layout.program();
    Expr root = assumer.splice.rebuild(layout.placeOf(program.root()));
    return program.withRoot((Expr.Let) root).withAssumptions(assumptions);
  }

  private Assumption.Subject subject(Expr operator, Scope scope) {
    if (operator instanceof Expr.Lambda lambda
        && lambda.body() instanceof Expr.Operation operation
        && Terms.spellAll(operation.operands(), lambda.parameters())) {
      return new Assumption.BuiltIn(operation.op());
    }
    if (operator instanceof Expr.Variable variable) {
      return Assumption.Defined.of(definitionOf(variable.binder(), scope));
    }
    Binder name = namedLambdas.get(operator);
    if (name == null) {
      name = names.like(Binder.named("op", operator.type(), operator.span()));
      namedLambdas.put(operator, name);
      define(name, operator, Comments.NONE, scope);
      if (layout.contains(operator)) {
        splice.replace(layout.placeOf(operator), new Expr.Variable(name, operator.span()));
      }
    }
    return Assumption.Defined.of(name);
  }

  private Binder definitionOf(Binder variable, Scope scope) {
    Binder name = layout.isStatic(variable) ? variable : defined.get(variable);
    if (name != null) {
      return name;
    }
    Binding binding = scope.bindingOf(variable);
    if (binding == null || variable.type().isData() || !(binding.value() instanceof Expr.Lambda)) {
      throw new FanException(
          site.node().span(),
          ("an `assume` names functions in `where`, which cannot see `%s`; move it there, or pass"
                  + " it in with the elements")
              .formatted(variable.name()));
    }
    Place value = layout.valuePlaceOf(variable);
    name = value == null ? names.like(variable) : variable;
    defined.put(variable, name);
    define(name, binding.value(), binding.comments(), scope);
    if (value != null) {
      splice.remove(value);
    }
    return name;
  }

  private void define(Binder name, Expr function, Comments comments, Scope scope) {
    Map<Binder, Binder> reads = new HashMap<>();
    Trees.freeVariables(function).forEach(each -> reads.put(each, definitionOf(each, scope)));
    Expr value = Substitution.rename(Substitution.copy(function), reads);
    Pattern pattern = new Pattern.Name(name);
    splice.define(
        site, List.of(new Binding(Binding.Kind.DEFINITION, pattern, value, comments, name.span())));
  }
}
