package fan.rewrite.lift;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An operator as one step of a recurrence: each scalar of the next accumulator, written with scalar
 * operations and {@code if} alone over the scalars of this one. All that does not depend on the
 * accumulator is left as the user wrote it, and is called <em>given</em>.
 */
final class Step {
  private static final int MOST_NODES = 2_000;

  /** What surrounds a term. A term that the accumulator guards cannot be computed ahead of it. */
  private enum Guard {
    NONE,
    GIVEN,
    ACCUMULATOR
  }

  private final Builder build;
  private final List<Binder> accumulator;
  private final List<Binding> shared = new ArrayList<>();
  private final List<Expr> results;
  private int nodes;

  /** The operator is a copy, and takes the accumulator first. */
  Step(Expr.Lambda operator, Builder build) {
    this.build = build;
    Pattern pattern = operator.parameters().getFirst();
    if (!Totality.holdsNoArray(pattern.type())) {
      throw new Unliftable("its accumulator holds an array");
    }
    this.accumulator =
        pattern.type().leaves().stream()
            .map(leaf -> Binder.named("acc", leaf.scalar(), build.span()))
            .toList();
    Expr whole = build.assemble(pattern.type(), accumulator.stream().map(build::use).iterator());
    this.results = build.leaves(unfold(replace(pattern, whole, operator.body()), Guard.NONE));
  }

  List<Binder> accumulator() {
    return accumulator;
  }

  /** The given values that the results read by name. */
  List<Binding> shared() {
    return shared;
  }

  List<Expr> results() {
    return results;
  }

  boolean isGiven(Expr term) {
    return !Terms.reads(term, accumulator::contains);
  }

  private Expr unfold(Expr term, Guard guard) {
    spend(1);
    if (isGiven(term) && !(term instanceof Expr.Tuple)) {
      if (guard == Guard.ACCUMULATOR && !Totality.cannotFail(term, build.scope())) {
        throw new Unliftable("a part of it may fail, and the accumulator decides whether it runs");
      }
      return term;
    }
    return switch (term) {
      case Expr.Variable _ -> term;
      case Expr.Tuple _ -> Trees.mapChildren(term, child -> unfold(child, guard));
      case Expr.Project e when Totality.holdsNoArray(e.operand().type()) ->
          build.component(unfold(e.operand(), guard), e.component());
      case Expr.Operation e -> {
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : e.operands()) {
          boolean skippable = e.op().shortCircuits() && !operands.isEmpty();
          operands.add(unfold(operand, skippable ? Guard.ACCUMULATOR : guard));
        }
        yield Trees.withChildren(e, operands);
      }
      case Expr.If e -> {
        Expr condition = unfold(e.condition(), guard);
        Guard inner =
            isGiven(condition) && guard != Guard.ACCUMULATOR ? Guard.GIVEN : Guard.ACCUMULATOR;
        yield new Expr.If(
            condition, unfold(e.whenTrue(), inner), unfold(e.whenFalse(), inner), e.span());
      }
      case Expr.Let e -> unfoldLet(e, guard);
      case Expr.Apply e -> unfold(inline(e), guard);
      default -> throw Unliftable.notAffine();
    };
  }

  private Expr unfoldLet(Expr.Let let, Guard guard) {
    Binding first = let.bindings().getFirst();
    Expr rest = Terms.let(let.bindings().subList(1, let.bindings().size()), let.body());
    Expr value = first.value();
    if (first.isLazy() && Terms.reads(value, Trees.boundBy(let)::contains)) {
      throw Unliftable.notAffine();
    }
    if (value.type().isData() && !first.isLazy()) {
      if (isGiven(value) && guard == Guard.NONE && !Trees.isValue(value)) {
        shared.add(first);
        return unfold(rest, guard);
      }
      value = unfold(value, guard);
    }
    return unfold(replace(first.pattern(), value, rest), guard);
  }

  private Expr replace(Pattern pattern, Expr value, Expr body) {
    Expr result = body;
    if (pattern instanceof Pattern.Name(Binder name)) {
      result = Substitution.replace(body, Map.of(name, value));
      spend(Terms.size(result) / 4);
    } else if (pattern instanceof Pattern.Tuple(List<Pattern> components)) {
      for (int i = 0; i < components.size(); i++) {
        result = replace(components.get(i), build.component(value, i), result);
      }
    }
    return result;
  }

  /** One turn of putting a function's body in the place of its call. */
  private Expr inline(Expr.Apply call) {
    List<Expr> arguments = call.arguments();
    return switch (Substitution.copy(Equivalence.resolve(call.function(), build.scope()))) {
      case Expr.Lambda lambda when lambda.parameters().size() <= arguments.size() -> {
        List<Binding> bindings = new ArrayList<>();
        for (Pattern parameter : lambda.parameters()) {
          bindings.add(
              Terms.bind(Binding.Kind.EQUATION, parameter, arguments.get(bindings.size())));
        }
        List<Expr> rest = arguments.subList(bindings.size(), arguments.size());
        Expr body =
            rest.isEmpty() ? lambda.body() : new Expr.Apply(lambda.body(), rest, call.span());
        yield new Expr.Let(bindings, body, call.span());
      }
      case Expr.Apply partial -> {
        List<Expr> all = new ArrayList<>(partial.arguments());
        all.addAll(arguments);
        yield new Expr.Apply(partial.function(), all, call.span());
      }
      case Expr.Let let ->
          new Expr.Let(
              let.bindings(), new Expr.Apply(let.body(), arguments, call.span()), call.span());
      default -> throw Unliftable.notAffine();
    };
  }

  /** Recursion on the accumulator ends here too. */
  private void spend(int count) {
    nodes += count;
    if (nodes > MOST_NODES) {
      throw new Unliftable("it is recursive, or too large to unfold");
    }
  }
}
