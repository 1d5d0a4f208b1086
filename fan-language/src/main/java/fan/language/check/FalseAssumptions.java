package fan.language.check;

import static java.util.stream.Collectors.joining;

import fan.language.laws.Claim;
import fan.language.laws.Laws;
import fan.language.laws.Verdict;
import fan.language.source.Diagnostics;
import fan.language.source.Span;
import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tries to refute each assumption, at every type at which its functions are used. */
final class FalseAssumptions {
  private final Map<Assumption.Subject, List<Binder>> instances = new LinkedHashMap<>();

  private FalseAssumptions(Expr root) {
    Trees.forEach(
        root,
        node -> {
          for (Binder binder : Trees.boundBy(node)) {
            instances
                .computeIfAbsent(Assumption.Defined.of(binder), _ -> new ArrayList<>())
                .add(binder);
          }
        });
  }

  static void report(
      Expr root, Collection<Assumption> assumptions, Laws laws, Diagnostics diagnostics) {
    if (assumptions.isEmpty()) {
      return;
    }
    FalseAssumptions search = new FalseAssumptions(root);
    Scope unassuming = Scope.of(root, List.of());
    for (Assumption assumption : assumptions) {
      for (Claim claim : search.claims(assumption)) {
        if (laws.decide(claim, unassuming) instanceof Verdict.Refuted refuted) {
          String names =
              assumption.subjects().stream().map(Assumption.Subject::name).collect(joining(" "));
          diagnostics.error(
              assumption.span(),
              "`%s %s` is false: %s; remove the assumption"
                  .formatted(assumption.law().spelling(), names, refuted.counterexample()));
          break;
        }
      }
    }
  }

  private List<Claim> claims(Assumption assumption) {
    Set<Type> operandTypes = new LinkedHashSet<>();
    for (Assumption.Subject subject : assumption.subjects()) {
      for (Binder instance : instances.getOrDefault(subject, List.of())) {
        if (instance.type() instanceof Type.Function(Type first, Type rest)) {
          operandTypes.add(rest instanceof Type.Function ? first : rest);
        }
      }
    }
    if (assumption.subjects().stream().allMatch(Assumption.BuiltIn.class::isInstance)) {
      operandTypes.addAll(List.of(Type.Scalar.values()));
    }
    List<Claim> claims = new ArrayList<>();
    for (Type operand : operandTypes) {
      for (Expr first : operators(assumption.subjects().getFirst(), operand, assumption.span())) {
        if (assumption.subjects().size() == 1) {
          claims.add(new Claim(assumption.law(), first));
          continue;
        }
        for (Expr second : operators(assumption.subjects().getLast(), operand, assumption.span())) {
          claims.add(new Claim(assumption.law(), first, second));
        }
      }
    }
    return claims;
  }

  /** The subject's instances that combine two operands of this type into a third. */
  private List<Expr> operators(Assumption.Subject subject, Type operand, Span span) {
    List<Type> operands = List.of(operand, operand);
    if (subject instanceof Assumption.BuiltIn(ScalarOp op)) {
      return isClosedOn(op, operand)
          ? List.of(Elementwise.function(op, operands, span).expr())
          : List.of();
    }
    List<Expr> found = new ArrayList<>();
    for (Binder instance : instances.getOrDefault(subject, List.of())) {
      Expr function = new Expr.Variable(instance, span);
      if (instance.type().equals(Type.function(operands, operand))) {
        found.add(function);
      } else if (instance.type().equals(new Type.Function(new Type.Tuple(operands), operand))) {
        found.add(new Reading.Gather(0, 2).fit(new Piece.Plain(function), operands, span));
      }
    }
    return found;
  }

  private static boolean isClosedOn(ScalarOp op, Type operand) {
    if (operand instanceof Type.Array array) {
      return op.isElementwise() && isClosedOn(op, array.element());
    }
    return operand instanceof Type.Scalar scalar
        && op.domain().types().contains(scalar)
        && (op.fixedSecond() == null || op.fixedSecond() == scalar)
        && (op.fixedResult() == null || op.fixedResult() == scalar);
  }
}
