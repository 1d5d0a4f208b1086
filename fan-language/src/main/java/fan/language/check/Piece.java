package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A piece of the tree being built. A built-in, a section or a composition becomes a lambda only if
 * it never meets all its arguments, so that {@code (reduce (+) . map f) x} is two plain skeletons.
 */
sealed interface Piece {
  Expr expr();

  Piece apply(List<Piece> arguments, Span span);

  /** This piece, with the work in it moved to equations, so that it may stand inside a lambda. */
  Piece hoistInto(List<Binding> equations);

  static List<Expr> exprs(List<Piece> pieces) {
    return pieces.stream().map(Piece::expr).toList();
  }

  /** An ordinary expression. */
  record Plain(Expr expr) implements Piece {
    @Override
    public Piece apply(List<Piece> arguments, Span span) {
      if (arguments.isEmpty()) {
        return this;
      }
      if (expr instanceof Expr.Apply partial) {
        List<Expr> all = concat(partial.arguments(), exprs(arguments));
        return new Plain(new Expr.Apply(partial.function(), all, span));
      }
      return new Plain(new Expr.Apply(expr, exprs(arguments), span));
    }

    @Override
    public Piece hoistInto(List<Binding> equations) {
      if (Trees.isValue(expr)) {
        return this;
      }
      Binder held = Binder.generated(expr.type().isData() ? "t" : "f", expr.type(), expr.span());
      equations.add(Binding.equation(held, expr));
      return new Plain(new Expr.Variable(held, expr.span()));
    }
  }

  /** Makes the result of a shorthand from what it holds, followed by its arguments. */
  @FunctionalInterface
  interface Expansion {
    Piece of(List<Piece> operands, Span span);
  }

  /** A function that holds some operands and waits for arguments of these types. */
  record Shorthand(
      List<Piece> held, List<Type> parameters, Expansion expansion, Notation notation, Span span)
      implements Piece {

    @Override
    public Expr expr() {
      return lambda(this, ParameterNames.patterns(parameters, -1, span), notation, span);
    }

    @Override
    public Piece apply(List<Piece> arguments, Span at) {
      int arity = parameters.size();
      if (arguments.size() < arity) {
        List<Type> rest = parameters.subList(arguments.size(), arity);
        return new Shorthand(concat(held, arguments), rest, expansion, notation, at);
      }
      return expansion
          .of(concat(held, arguments.subList(0, arity)), at)
          .apply(arguments.subList(arity, arguments.size()), at);
    }

    @Override
    public Piece hoistInto(List<Binding> equations) {
      List<Piece> values = held.stream().map(each -> each.hoistInto(equations)).toList();
      return new Shorthand(values, parameters, expansion, notation, span);
    }
  }

  /** A lambda that hands the variables of its patterns, one by one, to a function. */
  static Expr lambda(Piece function, List<Pattern> parameters, Notation notation, Span span) {
    List<Piece> arguments =
        parameters.stream()
            .flatMap(parameter -> parameter.binders().stream())
            .<Piece>map(binder -> new Plain(new Expr.Variable(binder, span)))
            .toList();
    List<Binding> hoisted = new ArrayList<>();
    Expr body = function.hoistInto(hoisted).apply(arguments, span).expr();
    Expr lambda = new Expr.Lambda(parameters, body, notation, span);
    return hoisted.isEmpty() ? lambda : new Expr.Let(hoisted, lambda, span);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
