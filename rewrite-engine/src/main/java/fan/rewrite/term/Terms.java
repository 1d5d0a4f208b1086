package fan.rewrite.term;

import fan.language.source.Comments;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Small questions about terms, and ways to build them. */
public final class Terms {
  private Terms() {}

  public static int size(Expr term) {
    int size = 1;
    for (Expr child : Trees.children(term)) {
      size += size(child);
    }
    return size;
  }

  public static boolean anyNode(Expr term, Predicate<Expr> test) {
    if (test.test(term)) {
      return true;
    }
    for (Expr child : Trees.children(term)) {
      if (anyNode(child, test)) {
        return true;
      }
    }
    return false;
  }

  public static boolean reads(Expr term, Predicate<Binder> variables) {
    return anyNode(term, node -> node instanceof Expr.Variable v && variables.test(v.binder()));
  }

  public static boolean isCall(Expr term, Skeleton skeleton) {
    return term instanceof Expr.Call call && call.skeleton() == skeleton;
  }

  /** Whether it is a map, a scan or a filter: what {@code delay} can mark. */
  public static boolean isStage(Expr term) {
    return term instanceof Expr.Call call
        && switch (call.skeleton()) {
          case MAP, MAP_INDEXED, SCAN_LEFT, SCAN_RIGHT, SCAN_FROM, FILTER -> true;
          default -> false;
        };
  }

  /** Whether it is {@code Array n (Array m T)}, with one dimension at each level. */
  public static boolean isArrayOfRows(Type type) {
    return type instanceof Type.Array(int rank, Type.Array row) && rank == 1 && row.rank() == 1;
  }

  /** Whether it only pairs and projects values, so that writing it twice repeats no work. */
  public static boolean isArrangementOfValues(Expr term) {
    return switch (term) {
      case Expr.Literal _, Expr.Variable _ -> true;
      case Expr.Tuple _, Expr.Project _ ->
          Trees.children(term).stream().allMatch(Terms::isArrangementOfValues);
      case Expr.Call call when call.skeleton() == Skeleton.PAIR ->
          isArrangementOfValues(call.arguments().getFirst());
      default -> false;
    };
  }

  /** The contract of a definition that is a program. */
  public static Expr.@Nullable Contract contractOf(Expr value) {
    Expr body = value instanceof Expr.Lambda lambda ? lambda.body() : value;
    return body instanceof Expr.Contract contract ? contract : null;
  }

  /** A term under some bindings, as one {@code let}. */
  public static Expr let(List<Binding> bindings, Expr body) {
    if (bindings.isEmpty()) {
      return body;
    }
    List<Binding> all = new ArrayList<>(bindings);
    if (body instanceof Expr.Let inner) {
      all.addAll(inner.bindings());
      return new Expr.Let(all, inner.body(), inner.span());
    }
    return new Expr.Let(all, body, body.span());
  }

  /** A term under those of the bindings, each of which reads only earlier ones, that it needs. */
  public static Expr letNeeded(List<Binding> bindings, Expr body) {
    if (bindings.isEmpty()) {
      return body;
    }
    Set<Binder> needed = Trees.freeVariables(body);
    List<Binding> kept = new ArrayList<>();
    for (Binding binding : bindings.reversed()) {
      if (binding.pattern().binders().stream().anyMatch(needed::contains)) {
        kept.add(binding);
        needed.addAll(Trees.freeVariables(binding.value()));
      }
    }
    if (!kept.isEmpty() && !kept.getFirst().isLazy() && spells(body, kept.getFirst().pattern())) {
      Expr value = kept.removeFirst().value();
      return let(kept.reversed(), value);
    }
    return let(kept.reversed(), body);
  }

  public static Binding bind(Binding.Kind kind, Pattern pattern, Expr value) {
    return new Binding(kind, pattern, value, Comments.NONE, value.span());
  }

  /** The value that a pattern without wildcards has taken apart. */
  public static Expr rebuild(Pattern pattern, Span span) {
    return switch (pattern) {
      case Pattern.Name name -> new Expr.Variable(name.binder(), span);
      case Pattern.Tuple tuple ->
          new Expr.Tuple(tuple.components().stream().map(c -> rebuild(c, span)).toList(), span);
      case Pattern.Wildcard _ -> throw new IllegalArgumentException("`_` keeps no value");
    };
  }

  /** The pattern with a generated variable for each wildcard. */
  public static Pattern withoutWildcards(Pattern pattern, Span span) {
    return switch (pattern) {
      case Pattern.Name _ -> pattern;
      case Pattern.Wildcard any -> new Pattern.Name(Binder.generated("v", any.type(), span));
      case Pattern.Tuple tuple ->
          new Pattern.Tuple(
              tuple.components().stream().map(c -> withoutWildcards(c, span)).toList());
    };
  }

  /** Whether a term is exactly the value that a pattern takes apart. */
  public static boolean spells(Expr term, Pattern pattern) {
    if (pattern instanceof Pattern.Tuple parts && term instanceof Expr.Tuple tuple) {
      return spellAll(tuple.components(), parts.components());
    }
    return pattern instanceof Pattern.Name name
        && term instanceof Expr.Variable variable
        && variable.binder().equals(name.binder());
  }

  public static boolean spellAll(List<Expr> terms, List<Pattern> patterns) {
    boolean all = terms.size() == patterns.size();
    for (int at = 0; all && at < terms.size(); at++) {
      all = spells(terms.get(at), patterns.get(at));
    }
    return all;
  }
}
