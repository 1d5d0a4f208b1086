package fan.language.interpret;

import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.tree.ScalarOp;
import fan.language.tree.Type;

/** The meaning of each scalar operation, on operands in 64 bits as a literal holds them. */
public final class Operations {
  private Operations() {}

  /**
   * An operation of one operand ignores {@code b}.
   *
   * @throws ArithmeticException where the operation fails; see {@link Scalars#located}
   */
  public static long apply(ScalarOp op, Type.Scalar type, long a, long b) {
    double x = Double.longBitsToDouble(a);
    double y = Double.longBitsToDouble(b);
    boolean real = type == REAL;
    return switch (op) {
      case ADD -> real ? bits(x + y) : type == INT ? Math.addExact(a, b) : a + b;
      case SUBTRACT -> real ? bits(x - y) : type == INT ? Math.subtractExact(a, b) : a - b;
      case MULTIPLY -> real ? bits(x * y) : type == INT ? Math.multiplyExact(a, b) : a * b;
      case DIVIDE -> bits(x / y);
      case DIV -> type == INT ? Scalars.div(a, b) : Scalars.wordDiv(a, b);
      case MOD -> type == INT ? Scalars.mod(a, b) : Scalars.wordMod(a, b);
      case POWER ->
          real
              ? bits(Scalars.realPower(x, b))
              : type == INT ? Scalars.power(a, b) : Scalars.wordPower(a, b);
      case NEGATE -> real ? bits(-x) : type == INT ? Math.negateExact(a) : -a;
      case ABS -> real ? bits(Math.abs(x)) : type == INT ? Math.absExact(a) : a;
      case MAX -> real ? bits(Math.max(x, y)) : compare(type, a, b) < 0 ? b : a;
      case MIN -> real ? bits(Math.min(x, y)) : compare(type, a, b) < 0 ? a : b;
      case EQUAL -> bits(real ? x == y : a == b);
      case NOT_EQUAL -> bits(real ? x != y : a != b);
      case LESS -> bits(real ? x < y : compare(type, a, b) < 0);
      case LESS_OR_EQUAL -> bits(real ? x <= y : compare(type, a, b) <= 0);
      case GREATER -> bits(real ? x > y : compare(type, a, b) > 0);
      case GREATER_OR_EQUAL -> bits(real ? x >= y : compare(type, a, b) >= 0);
      case AND, BIT_AND -> a & b;
      case OR, BIT_OR -> a | b;
      case NOT -> a ^ 1;
      case SQRT -> bits(Math.sqrt(x));
      case EXP -> bits(Math.exp(x));
      case LOG -> bits(Math.log(x));
      case SIN -> bits(Math.sin(x));
      case COS -> bits(Math.cos(x));
      case TAN -> bits(Math.tan(x));
      case TANH -> bits(Math.tanh(x));
      case ATAN2 -> bits(Math.atan2(x, y));
      case POW -> bits(Math.pow(x, y));
      case FLOOR -> Scalars.floor(x);
      case CEIL -> Scalars.ceil(x);
      case ROUND -> Scalars.round(x);
      case TO_REAL -> real ? a : bits(type == WORD ? Scalars.wordToReal(a) : (double) a);
      case TO_INT -> real ? Scalars.realToInt(x) : type == WORD ? Scalars.wordToInt(a) : a;
      case TO_WORD -> real ? Scalars.realToWord(x) : a;
      case BIT_XOR -> a ^ b;
      case SHIFT_LEFT -> Scalars.shiftLeft(a, b);
      case SHIFT_RIGHT -> Scalars.shiftRight(a, b);
    };
  }

  /** The order that {@code sort} uses: -0.0 comes before 0.0, and NaN last. */
  static int compare(Type.Scalar type, long a, long b) {
    return switch (type) {
      case INT, BOOL -> Long.compare(a, b);
      case WORD -> Long.compareUnsigned(a, b);
      case REAL -> Double.compare(Double.longBitsToDouble(a), Double.longBitsToDouble(b));
    };
  }

  private static long bits(double value) {
    return Double.doubleToLongBits(value);
  }

  private static long bits(boolean value) {
    return value ? 1 : 0;
  }
}
