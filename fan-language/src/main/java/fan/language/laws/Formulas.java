package fan.language.laws;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;

import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the formulas of one proof, and settles the conditions that are plain to see. */
final class Formulas {
  private static final int LARGEST_EXPANDED_POWER = 16;

  private record Parts(Formula.Head head, Type.Scalar type, List<Formula> operands) {}

  private final Map<Parts, Formula> made = new HashMap<>();
  private int names;

  private Formula make(Formula.Head head, Type.Scalar type, List<Formula> operands) {
    return made.computeIfAbsent(
        new Parts(head, type, operands), _ -> new Formula(head, type, operands));
  }

  /** An infinity is no real number, so nothing is known of it. */
  Formula constant(Type.Scalar type, long bits) {
    if (type == Type.Scalar.REAL && !Double.isFinite(Double.longBitsToDouble(bits))) {
      return symbol("not finite " + bits, type, List.of());
    }
    BigDecimal value =
        switch (type) {
          case INT, BOOL -> BigDecimal.valueOf(bits);
          case WORD -> new BigDecimal(Long.toUnsignedString(bits));
          case REAL -> new BigDecimal(Double.longBitsToDouble(bits));
        };
    return make(new Formula.Constant(value), type, List.of());
  }

  Formula whole(long value) {
    return constant(INT, value);
  }

  Formula truth(boolean value) {
    return constant(BOOL, value ? 1 : 0);
  }

  Formula symbol(String name, Type.Scalar type, List<Formula> operands) {
    return make(new Formula.Symbol(name), type, operands);
  }

  String freshName() {
    return "s" + names++;
  }

  Formula fresh(Type.Scalar type) {
    return symbol(freshName(), type, List.of());
  }

  Formula choice(Formula condition, Formula whenTrue, Formula whenFalse) {
    if (condition.isConstant(1) || whenTrue.equals(whenFalse)) {
      return whenTrue;
    }
    return condition.isConstant(0)
        ? whenFalse
        : make(new Formula.Choice(), whenTrue.type(), List.of(condition, whenTrue, whenFalse));
  }

  Formula and(Formula a, Formula b) {
    return apply(ScalarOp.AND, a, b);
  }

  Formula or(Formula a, Formula b) {
    return apply(ScalarOp.OR, a, b);
  }

  Formula not(Formula a) {
    return apply(ScalarOp.NOT, a);
  }

  Formula equal(Formula a, Formula b) {
    return apply(ScalarOp.EQUAL, a, b);
  }

  Formula less(Formula a, Formula b) {
    return apply(ScalarOp.LESS, a, b);
  }

  /** Whether {@code 0 <= index < size}. */
  Formula within(Formula index, Formula size) {
    return and(not(less(index, whole(0))), less(index, size));
  }

  /** Of the comparisons, only {@code ==} and {@code <} are left in the result. */
  Formula apply(ScalarOp op, Formula... operands) {
    Formula a = operands[0];
    Formula b = operands[operands.length - 1];
    Type.Scalar type = op.fixedResult() == null ? a.type() : op.fixedResult();
    Formula simpler =
        switch (op) {
          case NOT_EQUAL -> not(equal(a, b));
          case GREATER -> less(b, a);
          case LESS_OR_EQUAL -> not(less(b, a));
          case GREATER_OR_EQUAL -> not(less(a, b));
          case EQUAL, LESS -> {
            if (a.head() instanceof Formula.Constant(BigDecimal x)
                && b.head() instanceof Formula.Constant(BigDecimal y)) {
              yield truth(x.compareTo(y) == (op == ScalarOp.EQUAL ? 0 : -1));
            }
            yield a.equals(b) ? truth(op == ScalarOp.EQUAL) : null;
          }
          case AND, OR -> {
            int neutral = op == ScalarOp.AND ? 1 : 0;
            if (a.isConstant(neutral) || b.isConstant(1 - neutral) || a.equals(b)) {
              yield b;
            }
            yield b.isConstant(neutral) || a.isConstant(1 - neutral) ? a : null;
          }
          case NOT -> a.head() instanceof Formula.Constant ? truth(a.isConstant(0)) : null;
          case TO_INT, TO_REAL, TO_WORD -> {
            if (a.type() == BOOL) {
              yield choice(a, one(type), constant(type, 0));
            }
            yield a.type() == type ? a : null;
          }
          case POWER -> {
            Formula power = one(type);
            for (int exponent = 0; exponent <= LARGEST_EXPANDED_POWER; exponent++) {
              if (b.isConstant(exponent)) {
                yield power;
              }
              power = apply(ScalarOp.MULTIPLY, power, a);
            }
            yield null;
          }
          default -> null;
        };
    return simpler != null ? simpler : make(new Formula.Operation(op), type, List.of(operands));
  }

  private Formula one(Type.Scalar type) {
    return constant(type, type == Type.Scalar.REAL ? Double.doubleToLongBits(1) : 1);
  }

  /** When the operation stops a run in another way than by Int overflow. */
  Formula failureOf(ScalarOp op, Formula first, Formula last) {
    if (!op.canFail(first.type())) {
      return truth(false);
    }
    return switch (op) {
      case DIV, MOD -> equal(last, constant(last.type(), 0));
      case POWER -> less(last, whole(0));
      case SHIFT_LEFT, SHIFT_RIGHT -> not(within(last, whole(Long.SIZE)));
      default -> symbol(op + " fails on " + first.type(), BOOL, List.of(first));
    };
  }
}
