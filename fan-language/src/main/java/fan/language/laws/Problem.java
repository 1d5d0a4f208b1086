package fan.language.laws;

import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A claim, cut loose from its program.
 *
 * @param unknowns the law's operands, then what the operators read and no definition gives
 * @param definitions all that the operators reach outside themselves
 */
record Problem(
    Claim claim,
    Type carrier,
    Statement<Expr> sides,
    List<Binder> unknowns,
    List<Binding> definitions,
    Scope scope) {

  /** The scope is one that {@link #surroundings} gave. */
  static Problem of(Claim claim, Type carrier, Scope scope) {
    Expr first = claim.operators().getFirst();
    List<Binder> unknowns = new ArrayList<>();
    for (int i = 0; i < Statement.operandsOf(claim.law()); i++) {
      unknowns.add(Binder.generated("operand", carrier, first.span()));
    }
    Statement<Expr> sides = Statement.of(claim, unknowns);
    List<Binding> definitions = new ArrayList<>();
    for (Binder variable : reachedFrom(claim.operators(), scope)) {
      Binding binding = scope.bindingOf(variable);
      if (binding != null && binding.isLazy()) {
        definitions.add(binding);
      } else {
        unknowns.add(variable);
      }
    }
    return new Problem(claim, carrier, sides, unknowns, definitions, scope);
  }

  /**
   * The scope as a proof sees it: an equation that names a constant or holds a function counts as a
   * definition. A key made in this scope covers all that the proof may use.
   */
  static Scope surroundings(Scope scope) {
    return new Scope() {
      @Override
      public @Nullable Binding bindingOf(Binder variable) {
        Binding found = scope.bindingOf(variable);
        if (found == null || found.isLazy()) {
          return found;
        }
        return !found.pattern().type().isData() || isConstant(found.value())
            ? new Binding(
                Binding.Kind.DEFINITION,
                found.pattern(),
                found.value(),
                found.comments(),
                found.span())
            : found;
      }

      @Override
      public List<Assumption> assumptions() {
        return scope.assumptions();
      }
    };
  }

  private static boolean isConstant(Expr term) {
    return switch (term) {
      case Expr.Literal _, Expr.Operation _, Expr.Tuple _ ->
          Trees.children(term).stream().allMatch(Problem::isConstant);
      default -> false;
    };
  }

  /** The free variables of some terms and of the definitions that those name, nearest first. */
  static Set<Binder> reachedFrom(Collection<Expr> terms, Scope scope) {
    Set<Binder> reached = new LinkedHashSet<>();
    Deque<Expr> waiting = new ArrayDeque<>(terms);
    while (!waiting.isEmpty()) {
      for (Binder variable : Trees.freeVariables(waiting.remove())) {
        Binding binding = scope.bindingOf(variable);
        if (reached.add(variable) && binding != null && binding.isLazy()) {
          waiting.add(binding.value());
        }
      }
    }
    return reached;
  }

  /** The operators and the definitions' values. */
  List<Expr> terms() {
    return Stream.concat(claim.operators().stream(), definitions.stream().map(Binding::value))
        .toList();
  }

  /** Whether one of the user's assumptions says just what the claim does. */
  boolean isAssumed() {
    List<Expr> operators = claim.operators();
    return scope.assumptions().stream()
        .filter(assumption -> assumption.law() == claim.law())
        .map(Assumption::subjects)
        .anyMatch(subjects ->
            namesOf(operators.getFirst(), scope).contains(subjects.getFirst())
                && namesOf(operators.getLast(), scope).contains(subjects.getLast()));
  }

  /** The definitions and the built-in that an operator merely stands for, outermost first. */
  static List<Assumption.Subject> namesOf(Expr operator, Scope scope) {
    Set<Assumption.Subject> names = new LinkedHashSet<>();
    Expr term = operator;
    while (term != null) {
      term =
          switch (term) {
            case Expr.Variable(Binder binder, _) when names.add(Assumption.Defined.of(binder)) ->
                scope.valueOf(binder);
            case Expr.Lambda(List<Pattern> parameters, Expr.Apply call, _, _)
                when passesOn(parameters, call.arguments())
                    && call.function() instanceof Expr.Variable ->
                call.function();
            case Expr.Lambda(List<Pattern> parameters, Expr.Operation operation, _, _)
                when passesOn(parameters, operation.operands()) -> {
              names.add(new Assumption.BuiltIn(operation.op()));
              yield null;
            }
            default -> null;
          };
    }
    return List.copyOf(names);
  }

  /** In order: one by one, or as the tuple that a function of a pair takes. */
  private static boolean passesOn(List<Pattern> parameters, List<Expr> arguments) {
    if (arguments.size() == 1 && arguments.getFirst() instanceof Expr.Tuple tuple) {
      return passesOn(parameters, tuple.components());
    }
    return arguments.stream().allMatch(Expr.Variable.class::isInstance)
        && parameters.equals(
            arguments.stream()
                .map(each -> new Pattern.Name(((Expr.Variable) each).binder()))
                .toList());
  }
}
