package fan.language.laws;

import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A scalar in exact mathematics: an Int is an integer, a Real a real number, and nothing fails.
 * {@link Formulas} makes each formula once, so equal ones are one object and share their parts.
 */
final class Formula {
  /** What is done with the operands. */
  sealed interface Head {}

  /** A Word is unsigned, and a Bool is 0 or 1. */
  record Constant(BigDecimal value) implements Head {}

  /** A function of which nothing is known; with no operands, a variable. */
  record Symbol(String name) implements Head {}

  /** A scalar operation. */
  record Operation(ScalarOp op) implements Head {}

  /** The second operand if the first is true, and else the third. */
  record Choice() implements Head {}

  private final Head head;
  private final Type.Scalar type;
  private final List<Formula> operands;

  Formula(Head head, Type.Scalar type, List<Formula> operands) {
    this.head = head;
    this.type = type;
    this.operands = operands;
  }

  Head head() {
    return head;
  }

  Type.Scalar type() {
    return type;
  }

  List<Formula> operands() {
    return operands;
  }

  Formula operand(int position) {
    return operands.get(position);
  }

  boolean is(ScalarOp op) {
    return head instanceof Operation operation && operation.op() == op;
  }

  boolean isConstant(int value) {
    return head instanceof Constant constant
        && constant.value().compareTo(BigDecimal.valueOf(value)) == 0;
  }

  /** Its distinct parts, each after its own, without the insides of those not to be opened. */
  List<Formula> parts(Predicate<Formula> open) {
    List<Formula> parts = new ArrayList<>();
    collect(open, new HashSet<>(), parts);
    return parts;
  }

  private void collect(Predicate<Formula> open, Set<Formula> seen, List<Formula> parts) {
    if (seen.add(this)) {
      if (open.test(this)) {
        operands.forEach(operand -> operand.collect(open, seen, parts));
      }
      parts.add(this);
    }
  }
}
