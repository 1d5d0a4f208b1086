package fan.language.tree;

import java.util.List;
import java.util.Optional;

/**
 * Reads the size of a {@code divcon}'s problem off its test for a trivial one. In {@code hi - lo <=
 * 8} it is {@code hi - lo}; in {@code lo == hi} or {@code row == 8} it is how far the sides are apart.
 */
public final class ProblemSize {
  private ProblemSize() {}

  /** A function with the same parameters that gives a Real, and does nothing that the test does not. */
  public static Optional<Expr.Lambda> of(Expr.Lambda trivial) {
    return measure(trivial.body()).map(body -> new Expr.Lambda(trivial.parameters(), body, trivial.span()));
  }

  private static Optional<Expr> measure(Expr test) {
    return switch (test) {
      case Expr.Let let -> measure(let.body()).map(body -> new Expr.Let(let.bindings(), body, let.span()));
      case Expr.If choice -> measure(choice.condition());
      case Expr.Operation e when e.operandType() == Type.Scalar.BOOL -> measure(e.operands().getFirst());
      case Expr.Operation e when e.operands().size() == 2 -> Optional.of(sizeIn(e));
      default -> Optional.empty();
    };
  }

  private static Expr sizeIn(Expr.Operation comparison) {
    Expr left = comparison.operands().getFirst();
    Expr right = comparison.operands().getLast();
    boolean less = comparison.op() == ScalarOp.LESS || comparison.op() == ScalarOp.LESS_OR_EQUAL;
    if (less && right instanceof Expr.Literal) {
      return real(left);
    }
    Expr difference = new Expr.Operation(ScalarOp.SUBTRACT, List.of(real(left), real(right)), comparison.span());
    return new Expr.Operation(ScalarOp.ABS, List.of(difference), comparison.span());
  }

  private static Expr real(Expr number) {
    return new Expr.Operation(ScalarOp.TO_REAL, List.of(number), number.span());
  }
}
