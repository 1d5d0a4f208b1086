package fan.rewrite.lift;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Splits an operator {@code \acc x -> op acc (f x)} into {@code f} and an associative {@code op}.
 */
final class Factoring {
  private static final int MOST_PARTS = 4;

  /** A largest term that depends on the element alone, and the parameter that takes its place. */
  private record Part(Expr term, Binder parameter) {}

  private final Expr.Lambda operator;
  private final Builder build;
  private final Set<Binder> others = new HashSet<>();
  private final List<Part> parts = new ArrayList<>();
  private final Set<Binder> alwaysComputed = new HashSet<>();

  private Factoring(Expr.Lambda operator, Builder build) {
    this.operator = operator;
    this.build = build;
    Trees.forEach(operator, node -> others.addAll(Trees.boundBy(node)));
    operator.parameters().getLast().binders().forEach(others::remove);
  }

  static Optional<Lifted> lift(Expr.Lambda operator, Identities identities) {
    return new Factoring(operator, identities.build()).lift(identities);
  }

  private Optional<Lifted> lift(Identities identities) {
    Expr body = abstracted(operator.body(), false);
    if (parts.isEmpty()
        || parts.size() > MOST_PARTS
        || !parts.stream().allMatch(this::mayBeComputedAhead)) {
      return Optional.empty();
    }
    Type accumulator = operator.body().type();
    return orders(parts)
        .map(order -> lifted(order, body))
        .filter(lifted -> lifted.element().type().equals(accumulator))
        .filter(lifted -> identities.isAssociative(lifted.operator()))
        .findFirst();
  }

  private boolean mayBeComputedAhead(Part part) {
    return alwaysComputed.contains(part.parameter())
        || Totality.cannotFail(part.term(), build.scope());
  }

  private Lifted lifted(List<Part> order, Expr body) {
    Pattern second =
        Builder.patternOf(tuple(order.stream().map(p -> build.use(p.parameter())).toList()));
    List<Pattern> parameters = List.of(operator.parameters().getFirst(), second);
    Expr element = tuple(order.stream().map(Part::term).toList());
    return new Lifted(
        new Expr.Lambda(parameters, Simplifier.simplify(body), build.span()),
        element,
        start -> start,
        Terms.spells(element, operator.parameters().getLast()));
  }

  private Expr tuple(List<Expr> components) {
    return components.size() == 1
        ? components.getFirst()
        : new Expr.Tuple(components, build.span());
  }

  private static Stream<List<Part>> orders(List<Part> parts) {
    if (parts.size() == 1) {
      return Stream.of(parts);
    }
    return parts.stream()
        .flatMap(first ->
            orders(parts.stream().filter(p -> !p.parameter().equals(first.parameter())).toList())
                .map(rest -> Stream.concat(Stream.of(first), rest.stream()).toList()));
  }

  private Expr abstracted(Expr term, boolean guarded) {
    Set<Binder> read = Trees.freeVariables(term);
    if (operator.parameters().getLast().binders().stream().noneMatch(read::contains)) {
      return term;
    }
    if (term.type().isData()
        && !(term instanceof Expr.Tuple)
        && read.stream().noneMatch(others::contains)) {
      Binder parameter = parameterFor(term);
      if (!guarded) {
        alwaysComputed.add(parameter);
      }
      return build.use(parameter);
    }
    List<Expr> children = new ArrayList<>();
    for (Expr child : Trees.children(term)) {
      children.add(abstracted(child, guarded || isSkippable(term, children.size())));
    }
    return Trees.withChildren(term, children);
  }

  private static boolean isSkippable(Expr parent, int child) {
    return switch (parent) {
      case Expr.If _ -> child > 0;
      case Expr.Operation e -> child > 0 && e.op().shortCircuits();
      case Expr.Let let -> child < let.bindings().size() && let.bindings().get(child).isLazy();
      default -> parent instanceof Expr.Lambda;
    };
  }

  private Binder parameterFor(Expr term) {
    for (Part part : parts) {
      if (build.same(part.term(), term)) {
        return part.parameter();
      }
    }
    String name =
        term instanceof Expr.Variable use
            ? use.binder().name()
            : Character.toString('u' + parts.size() % 6);
    parts.add(new Part(term, Binder.named(name, term.type(), build.span())));
    return parts.getLast().parameter();
  }
}
