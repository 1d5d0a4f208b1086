package fan.language.laws;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import fan.language.tree.Type;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A law's two sides, in whatever the operators combine: expressions, symbolic values or text. */
record Statement<T>(T left, T right) {

  /** A law of one operator ignores {@code g}; commutativity ignores the third operand. */
  static <T> Statement<T> of(Law law, BinaryOperator<T> f, BinaryOperator<T> g, List<T> operands) {
    T a = operands.get(0);
    T b = operands.get(1);
    T c = operands.getLast();
    return switch (law) {
      case ASSOCIATIVE -> new Statement<>(f.apply(f.apply(a, b), c), f.apply(a, f.apply(b, c)));
      case COMMUTATIVE -> new Statement<>(f.apply(a, b), f.apply(b, a));
      case DISTRIBUTES ->
          new Statement<>(f.apply(a, g.apply(b, c)), g.apply(f.apply(a, b), f.apply(a, c)));
    };
  }

  static int operandsOf(Law law) {
    return law == Law.COMMUTATIVE ? 2 : 3;
  }

  /** {@code T}, for a type {@code T -> T -> T} on data. */
  static @Nullable Type carrierOf(Type operator) {
    return operator instanceof Type.Function(Type first, Type.Function(Type second, Type result))
            && first.isData()
            && first.equals(second)
            && first.equals(result)
        ? first
        : null;
  }

  static Statement<Expr> of(Claim claim, List<Binder> operands) {
    return of(
        claim.law(),
        applying(claim.operators().getFirst()),
        applying(claim.operators().getLast()),
        operands.stream().<Expr>map(each -> new Expr.Variable(each, each.span())).toList());
  }

  private static BinaryOperator<Expr> applying(Expr operator) {
    return (a, b) -> new Expr.Apply(operator, List.of(a, b), operator.span());
  }
}
