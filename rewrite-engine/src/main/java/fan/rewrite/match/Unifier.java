package fan.rewrite.match;

import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.rule.Label;
import fan.rewrite.rule.Template;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Binds a pattern's variables where the automaton has found its shape, and checks what the
 * automaton cannot: repeated variables, and which parameters each part of a function reads.
 */
public final class Unifier {
  /** What each variable stands for, and the names of the data that the pattern looked through. */
  public record Bound(Map<String, Expr> operands, Set<Binder> lookedThrough) {}

  /**
   * What lies between the matched node and a part of it.
   *
   * @param lets the bindings of the {@code let}s on the way, which an operand takes along
   * @param guarded whether the part is not always evaluated when the node is
   */
  private record Way(List<Binding> lets, boolean guarded) {
    Way through(Expr.Let let) {
      return new Way(Stream.concat(lets.stream(), let.bindings().stream()).toList(), guarded);
    }

    Way underGuard() {
      return new Way(lets, true);
    }
  }

  private final Layout layout;
  private final Map<String, Expr> operands = new LinkedHashMap<>();
  private final Map<String, Pattern> parameters = new HashMap<>();
  private final Set<Binder> parameterVariables = new HashSet<>();

  private final Set<Binder> lookedThrough = new HashSet<>();

  private Unifier(Layout layout) {
    this.layout = layout;
  }

  /** Matches one pattern at one term of a program, which may be a name for it. */
  public static Optional<Bound> bind(Template pattern, Expr node, Layout layout) {
    Unifier unifier = new Unifier(layout);
    return unifier.matches(pattern, node, new Way(List.of(), false))
        ? Optional.of(new Bound(unifier.operands, unifier.lookedThrough))
        : Optional.empty();
  }

  private boolean matches(Template template, Expr term, Way way) {
    if (template instanceof Template.Hole hole) {
      return fill(hole, term, way);
    }
    if (template instanceof Template.Parameter(String name)) {
      return Terms.spells(term, parameter(name));
    }
    if (template instanceof Template.Node node && node.label().equals(Label.of(term))) {
      return childrenMatch(node, term, way);
    }
    return switch (term) {
      case Expr.Lambda lambda ->
          template instanceof Template.Function function && matches(function, lambda, way);
      case Expr.Let let -> matches(template, let.body(), way.through(let));
      case Expr.Call call when call.skeleton() == Skeleton.DELAY ->
          matches(template, call.arguments().getFirst(), way);
      case Expr.Variable use -> {
        Expr value = layout.lookThrough(use);
        if (use.type().isData()) {
          lookedThrough.add(use.binder());
        }
        yield value != null && matches(template, value, way);
      }
      default -> false;
    };
  }

  private boolean childrenMatch(Template.Node node, Expr term, Way way) {
    boolean guards =
        term instanceof Expr.If || (term instanceof Expr.Operation e && e.op().shortCircuits());
    List<Expr> children = Trees.children(term);
    for (int at = 0; at < children.size(); at++) {
      Way onward = guards && at > 0 ? way.underGuard() : way;
      if (!matches(node.children().get(at), children.get(at), onward)) {
        return false;
      }
    }
    return true;
  }

  private boolean matches(Template.Function function, Expr.Lambda lambda, Way way) {
    if (function.parameters().size() != lambda.parameters().size()) {
      return false;
    }
    Map<Binder, Expr> spread = new HashMap<>();
    for (int at = 0; at < lambda.parameters().size(); at++) {
      Pattern pattern = Terms.withoutWildcards(lambda.parameters().get(at), lambda.span());
      if (!take(function.parameters().get(at), pattern, spread, lambda.span())) {
        return false;
      }
    }
    Expr body =
        spread.isEmpty()
            ? lambda.body()
            : Simplifier.simplify(Substitution.replace(lambda.body(), spread));
    return matches(function.body(), body, way.underGuard());
  }

  /** Where the user names a tuple that the pattern takes apart, the name is spread out. */
  private boolean take(Template.Takes takes, Pattern pattern, Map<Binder, Expr> spread, Span span) {
    List<Template.Takes> parts = takes.components();
    if (parts.isEmpty()) {
      parameters.put(takes.name(), pattern);
      parameterVariables.addAll(pattern.binders());
      return true;
    }
    if (!(pattern.type() instanceof Type.Tuple type) || type.components().size() != parts.size()) {
      return false;
    }
    List<Pattern> components = new ArrayList<>();
    if (pattern instanceof Pattern.Tuple tuple) {
      components.addAll(tuple.components());
    } else {
      for (Type component : type.components()) {
        String name = parts.get(components.size()).name();
        components.add(
            new Pattern.Name(Binder.named(name.isEmpty() ? "p" : name, component, span)));
      }
      spread.put(pattern.binders().getFirst(), Terms.rebuild(new Pattern.Tuple(components), span));
      if (parts.stream().anyMatch(part -> !part.components().isEmpty())) {
        return false;
      }
    }
    for (int at = 0; at < parts.size(); at++) {
      if (!take(parts.get(at), components.get(at), spread, span)) {
        return false;
      }
    }
    return true;
  }

  private Pattern parameter(String name) {
    return Objects.requireNonNull(parameters.get(name));
  }

  private boolean fill(Template.Hole hole, Expr term, Way way) {
    Expr operand = Terms.letNeeded(way.lets(), term);
    if (!hole.parameters().isEmpty()) {
      List<Pattern> taken = hole.parameters().stream().map(this::parameter).toList();
      operand = Substitution.copy(Simplifier.function(taken, operand, Notation.PLAIN, term.span()));
    }
    if (!parameterVariables.isEmpty() && Terms.reads(operand, parameterVariables::contains)) {
      return false;
    }
    if (way.guarded() && !isSafeUnguarded(operand)) {
      return false;
    }
    Expr earlier = operands.putIfAbsent(hole.name(), operand);
    return earlier == null || Equivalence.same(earlier, operand, layout);
  }

  /** The right side may evaluate an operand first. Naming a function does not call it. */
  private boolean isSafeUnguarded(Expr operand) {
    return Equivalence.resolve(operand, layout) instanceof Expr.Lambda
        || (operand instanceof Expr.Variable name && layout.bindingOf(name.binder()) == null)
        || Totality.cannotFail(operand, layout);
  }
}
