package fan.language.size;

import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.List;
import java.util.OptionalLong;

/** The Ints and Bools whose values follow from sizes alone. A Bool is held as 0 or 1. */
final class KnownScalars {
  static final Shape TRUE = new Shape.Scalar(Size.ONE);
  static final Shape FALSE = new Shape.Scalar(Size.ZERO);

  private KnownScalars() {}

  static Shape of(Expr.Literal literal) {
    return isTracked(literal.type())
        ? new Shape.Scalar(Size.of(literal.bits()))
        : Shape.Scalar.UNKNOWN;
  }

  /** Whether the first operand of {@code and} or {@code or} makes the second needless. */
  static boolean settles(ScalarOp op, Shape first) {
    return op.shortCircuits() && first.equals(op == ScalarOp.OR ? TRUE : FALSE);
  }

  static Shape of(Expr.Operation operation, Shape first, Shape last) {
    ScalarOp op = operation.op();
    if (settles(op, last)) {
      return last;
    }
    if (!isTracked(operation.operandType())
        || !(first instanceof Shape.Scalar(var a) && a != null)
        || !(last instanceof Shape.Scalar(var b) && b != null)) {
      return Shape.Scalar.UNKNOWN;
    }
    OptionalLong difference = a.minus(b).constant();
    if (difference.isEmpty() || operation.type() != Type.Scalar.BOOL) {
      return ShapeRules.of(op, List.of(first, last));
    }
    long sign = difference.getAsLong();
    return switch (op) {
      case EQUAL -> truth(sign == 0);
      case NOT_EQUAL -> truth(sign != 0);
      case LESS -> truth(sign < 0);
      case LESS_OR_EQUAL -> truth(sign <= 0);
      case GREATER -> truth(sign > 0);
      case GREATER_OR_EQUAL -> truth(sign >= 0);
      case AND, OR -> last;
      case NOT -> truth(first.equals(FALSE));
      default -> Shape.Scalar.UNKNOWN;
    };
  }

  private static boolean isTracked(Type.Scalar type) {
    return type == Type.Scalar.INT || type == Type.Scalar.BOOL;
  }

  private static Shape truth(boolean value) {
    return value ? TRUE : FALSE;
  }
}
