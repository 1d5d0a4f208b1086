package fan.rewrite.term;

import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tidies what a rule has put together: applies lambdas to their arguments and takes tuples apart.
 * It never repeats work or moves it out from under a guard, and leaves arithmetic alone.
 */
public final class Simplifier {
  private static final int SMALL_LAMBDA_NODES = 8;

  private final Set<Binder> reshapeable;
  private final Set<Binder> renameable;
  private final Set<Binder> open = new HashSet<>();
  private final Map<Binder, Pattern> adopted = new HashMap<>();

  private Simplifier(Set<Binder> reshapeable, Set<Binder> renameable) {
    this.reshapeable = reshapeable;
    this.renameable = renameable;
  }

  public static Expr simplify(Expr term) {
    return simplify(term, Set.of(), Set.of());
  }

  /**
   * Lets a rule's own parameters give way to the patterns of the user's lambdas that they are
   * passed to: the first set to a tuple pattern, and the second to a name too.
   */
  public static Expr simplify(Expr term, Set<Binder> reshapeable, Set<Binder> renameable) {
    return new Simplifier(reshapeable, renameable).visit(term);
  }

  /** Whether it is a value that is short enough to write at each of its uses. */
  public static boolean isSmallValue(Expr term) {
    return Trees.isValue(term)
        && (term.type().isData() || Terms.size(term) <= SMALL_LAMBDA_NODES || isShorthand(term));
  }

  private static boolean isShorthand(Expr function) {
    return !Terms.anyNode(
        function,
        node ->
            node instanceof Expr.Lambda e
                && e.notation() != Notation.POINT_FREE
                && e.notation() != Notation.ON_TUPLES);
  }

  private Expr visit(Expr term) {
    if (term instanceof Expr.Lambda lambda) {
      return lambda(lambda);
    }
    Expr node = Trees.mapChildren(term, this::visit);
    return switch (node) {
      case Expr.Apply apply -> apply(apply);
      case Expr.Project project -> project(project);
      case Expr.Let let when let.body() instanceof Expr.Let ->
          Terms.let(let.bindings(), let.body());
      default -> node;
    };
  }

  private Expr project(Expr.Project project) {
    return switch (project.operand()) {
      case Expr.Tuple tuple -> tuple.components().get(project.component());
      case Expr.Let let when let.body() instanceof Expr.Tuple tuple ->
          Terms.letNeeded(let.bindings(), tuple.components().get(project.component()));
      default -> project;
    };
  }

  private Expr apply(Expr.Apply apply) {
    List<Expr> arguments = apply.arguments();
    if (apply.function() instanceof Expr.Apply inner) {
      List<Expr> all = new ArrayList<>(inner.arguments());
      all.addAll(arguments);
      return apply(new Expr.Apply(inner.function(), all, apply.span()));
    }
    if (!(apply.function() instanceof Expr.Lambda lambda)
        || lambda.notation() == Notation.ON_TUPLES) {
      return apply;
    }
    List<Pattern> parameters = lambda.parameters();
    int given = Math.min(arguments.size(), parameters.size());
    Expr result = lambda.body();
    if (given < parameters.size()) {
      List<Pattern> left = parameters.subList(given, parameters.size());
      result = new Expr.Lambda(left, result, lambda.notation(), lambda.span());
    } else if (given < arguments.size()) {
      result = new Expr.Apply(result, arguments.subList(given, arguments.size()), apply.span());
    }
    return visit(bindAll(parameters.subList(0, given), arguments.subList(0, given), result));
  }

  private Expr bindAll(List<Pattern> patterns, List<Expr> values, Expr body) {
    Expr result = body;
    for (int at = patterns.size() - 1; at >= 0; at--) {
      result = bind(patterns.get(at), values.get(at), result);
    }
    return result;
  }

  private Expr bind(Pattern pattern, Expr value, Expr body) {
    if (!Terms.reads(body, pattern.binders()::contains)) {
      return body;
    }
    if (value instanceof Expr.Let let) {
      return Terms.let(let.bindings(), bind(pattern, let.body(), body));
    }
    if (value instanceof Expr.Variable variable && open.contains(variable.binder())) {
      Pattern known = adopted.get(variable.binder());
      if (known != null) {
        return bind(pattern, Terms.rebuild(known, value.span()), body);
      }
      if (prefers(pattern, variable.binder())) {
        adopted.put(variable.binder(), Terms.withoutWildcards(pattern, value.span()));
        return body;
      }
    }
    if (pattern instanceof Pattern.Tuple parts && value instanceof Expr.Tuple tuple) {
      return bindAll(parts.components(), tuple.components(), body);
    }
    if (pattern instanceof Pattern.Name(Binder name)
        && (isSmallValue(value) || Uses.of(name, body).atMostOnce())) {
      return Substitution.replace(body, Map.of(name, value));
    }
    return Terms.let(List.of(Terms.bind(Binding.Kind.EQUATION, pattern, value)), body);
  }

  private boolean prefers(Pattern pattern, Binder parameter) {
    return pattern instanceof Pattern.Name(Binder name)
        ? renameable.contains(parameter) && !name.isGenerated()
        : reshapeable.contains(parameter);
  }

  private Expr lambda(Expr.Lambda lambda) {
    List<Binder> own = Trees.boundBy(lambda).stream().filter(reshapeable::contains).toList();
    open.addAll(own);
    Expr body = visit(lambda.body());
    own.forEach(open::remove);
    if (own.isEmpty() && Trees.same(body, lambda.body())) {
      return lambda;
    }
    Map<Binder, Expr> rebuilt = new HashMap<>();
    List<Pattern> parameters =
        lambda.parameters().stream().map(p -> adopt(p, rebuilt, lambda.span())).toList();
    Expr adapted = rebuilt.isEmpty() ? body : visit(Substitution.replace(body, rebuilt));
    return function(parameters, adapted, lambda.notation(), lambda.span());
  }

  private Pattern adopt(Pattern pattern, Map<Binder, Expr> rebuilt, Span span) {
    if (pattern instanceof Pattern.Tuple tuple) {
      return new Pattern.Tuple(
          tuple.components().stream().map(c -> adopt(c, rebuilt, span)).toList());
    }
    if (pattern instanceof Pattern.Name(Binder name) && adopted.containsKey(name)) {
      Pattern better = adopted.remove(name);
      rebuilt.put(name, Terms.rebuild(better, span));
      return better;
    }
    return pattern;
  }

  /** The plainest way to write a function: a name, a built-in, or a lambda with {@code _}s. */
  public static Expr function(List<Pattern> parameters, Expr body, Notation wish, Span span) {
    Expr.Lambda lambda = new Expr.Lambda(parameters, body, wish, span);
    if (body instanceof Expr.Apply apply
        && apply.function() instanceof Expr.Variable name
        && name.type() instanceof Type.Function
        && Terms.spellAll(apply.arguments(), parameters)) {
      return name;
    }
    if (body instanceof Expr.Operation operation && passesOn(parameters, operation.operands())) {
      Map<Binder, Binder> generated = new HashMap<>();
      Trees.boundBy(lambda)
          .forEach(b -> generated.put(b, Binder.generated(b.name(), b.type(), span)));
      return Substitution.rename(
          new Expr.Lambda(parameters, body, Notation.POINT_FREE, span), generated);
    }
    return new Expr.Lambda(
        parameters.stream().map(p -> withoutUnread(p, body)).toList(), body, wish, span);
  }

  private static boolean passesOn(List<Pattern> parameters, List<Expr> operands) {
    return Terms.spellAll(operands, parameters)
        || (parameters.size() == 1
            && parameters.getFirst() instanceof Pattern.Tuple tuple
            && Terms.spellAll(operands, tuple.components()));
  }

  private static Pattern withoutUnread(Pattern pattern, Expr body) {
    if (!Terms.reads(body, pattern.binders()::contains)) {
      return new Pattern.Wildcard(pattern.type());
    }
    return pattern instanceof Pattern.Tuple tuple
        ? new Pattern.Tuple(tuple.components().stream().map(c -> withoutUnread(c, body)).toList())
        : pattern;
  }
}
