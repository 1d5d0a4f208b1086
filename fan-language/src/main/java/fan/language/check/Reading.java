package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How arguments meet a function's parameters, and the tree that says so without ambiguity. */
sealed interface Reading {

  /** The function applied to its arguments. */
  Piece apply(Piece function, List<Piece> arguments, Span span);

  /** A function that takes arguments of exactly these types, as a skeleton gives them. */
  Expr fit(Piece function, List<Type> arguments, Span span);

  /** One argument for each parameter. */
  record Ordinary() implements Reading {
    @Override
    public Piece apply(Piece function, List<Piece> arguments, Span span) {
      return function.apply(arguments, span);
    }

    @Override
    public Expr fit(Piece function, List<Type> arguments, Span span) {
      return function.expr();
    }
  }

  /** The argument at a position is a tuple that serves {@code width} parameters. */
  record Spread(int position, int width) implements Reading {
    @Override
    public Piece apply(Piece function, List<Piece> arguments, Span span) {
      List<Expr> given = Piece.exprs(arguments);
      if (given.get(position) instanceof Expr.Tuple tuple) {
        return function.apply(plain(splice(given, position, tuple.components())), span);
      }
      Expr fitted = fit(function, given.stream().map(Expr::type).toList(), span);
      return new Piece.Plain(new Expr.Apply(fitted, given, span));
    }

    @Override
    public Expr fit(Piece function, List<Type> arguments, Span span) {
      if (function instanceof Piece.Plain(Expr.Lambda lambda)
          && lambda.parameters().size() >= position + width) {
        return withParameters(
            lambda, group(lambda.parameters(), position, width, Pattern.Tuple::new));
      }
      List<Pattern> parameters = ParameterNames.patterns(arguments, position, span);
      return Piece.lambda(function, parameters, Notation.POINT_FREE, span);
    }
  }

  /** The {@code width} arguments from a position on make up the tuple that one parameter takes. */
  record Gather(int position, int width) implements Reading {
    @Override
    public Piece apply(Piece function, List<Piece> arguments, Span span) {
      List<Expr> grouped =
          group(Piece.exprs(arguments), position, width, parts -> new Expr.Tuple(parts, span));
      return function.apply(plain(grouped), span);
    }

    @Override
    public Expr fit(Piece function, List<Type> arguments, Span span) {
      if (function instanceof Piece.Plain(Expr.Lambda lambda)
          && lambda.parameters().size() > position
          && lambda.parameters().get(position) instanceof Pattern.Tuple tuple) {
        return withParameters(lambda, splice(lambda.parameters(), position, tuple.components()));
      }
      Piece.Expansion gathering =
          (operands, at) -> apply(operands.getFirst(), operands.subList(1, operands.size()), at);
      return new Piece.Shorthand(List.of(function), arguments, gathering, Notation.POINT_FREE, span)
          .expr();
    }
  }

  /** The list with a stretch of it made into one item. */
  static <T> List<T> group(List<T> items, int from, int width, Function<List<T>, T> tuple) {
    List<T> grouped = new ArrayList<>(items.subList(0, from));
    grouped.add(tuple.apply(items.subList(from, from + width)));
    grouped.addAll(items.subList(from + width, items.size()));
    return grouped;
  }

  /** The list with several items in the place of one. */
  static <T> List<T> splice(List<T> items, int at, List<T> parts) {
    List<T> spliced = new ArrayList<>(items);
    spliced.remove(at);
    spliced.addAll(at, parts);
    return spliced;
  }

  private static List<Piece> plain(List<Expr> exprs) {
    return exprs.stream().<Piece>map(Piece.Plain::new).toList();
  }

  private static Expr withParameters(Expr.Lambda lambda, List<Pattern> parameters) {
    return new Expr.Lambda(parameters, lambda.body(), lambda.notation(), lambda.span());
  }
}
