package fan.plan.lower;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Var;
import java.util.List;
import java.util.Set;

/** One scalar operation of the language, in the kernel form's. */
final class Arithmetic {
  private static final int LARGEST_UNROLLED_EXPONENT = 64;

  private final Builder builder;
  private final Setting.Reals reals;
  private final Set<Atom> numbers;
  private final Step.Compute step;
  private final Type.Scalar type;
  private final Span place;
  private final Atom a;
  private final Atom b;

  Arithmetic(Lowering lowering, Step.Compute step) {
    this.builder = lowering.builder;
    this.reals = lowering.setting.reals();
    this.numbers = lowering.watchedNumbers;
    this.step = step;
    this.type = step.operandType();
    this.place = step.origin().span();
    this.a = lowering.atomOf(step.operands().getFirst());
    this.b = lowering.atomOf(step.operands().getLast());
  }

  Atom lower() {
    return switch (step.op()) {
      case ADD -> type == INT ? checked(Op.ADD_EXACT, a, b) : watched(sum());
      case SUBTRACT ->
          type == INT ? checked(Op.SUBTRACT_EXACT, a, b) : watched(op(Op.SUBTRACT, a, b));
      case MULTIPLY -> watched(times(a, b));
      case DIVIDE -> watched(op(Op.DIVIDE, a, b));
      case DIV -> checked(type == INT ? Op.DIV : Op.WORD_DIV, a, b);
      case MOD -> checked(type == INT ? Op.MOD : Op.WORD_MOD, a, b);
      case POWER -> watched(power());
      case NEGATE -> negation();
      case ABS -> type == REAL ? op(Op.ABS, a) : type == INT ? op(Op.MAX, a, negation()) : a;
      case MAX -> extreme(Op.MAX, Op.OR, b, a);
      case MIN -> extreme(Op.MIN, Op.AND, a, b);
      case EQUAL -> equal();
      case NOT_EQUAL -> op(Op.NOT, equal());
      case LESS -> less(a, b);
      case GREATER -> less(b, a);
      case LESS_OR_EQUAL -> atMost(a, b);
      case GREATER_OR_EQUAL -> atMost(b, a);
      case AND, BIT_AND -> op(Op.AND, a, b);
      case OR, BIT_OR -> op(Op.OR, a, b);
      case BIT_XOR -> op(Op.XOR, a, b);
      case NOT -> op(Op.NOT, a);
      case SQRT -> op(Op.SQRT, a);
      case EXP -> op(Op.EXP, a);
      case LOG -> op(Op.LOG, a);
      case SIN -> op(Op.SIN, a);
      case COS -> op(Op.COS, a);
      case TAN -> op(Op.TAN, a);
      case TANH -> op(Op.TANH, a);
      case ATAN2 -> op(Op.ATAN2, a, b);
      case POW -> op(Op.POW, a, b);
      case FLOOR -> checked(Op.FLOOR, a);
      case CEIL -> checked(Op.CEIL, a);
      case ROUND -> checked(Op.ROUND, a);
      case TO_REAL ->
          type == WORD
              ? builder.op(Op.WORD_TO_REAL, Kind.REAL, a)
              : builder.convert(Kind.REAL, number());
      case TO_INT ->
          type == REAL ? checked(Op.REAL_TO_INT, a) : type == WORD ? wordAsInt() : number();
      case TO_WORD -> type == REAL ? checked(Op.REAL_TO_WORD, a) : number();
      case SHIFT_LEFT -> shift(Op.SHIFT_LEFT);
      case SHIFT_RIGHT -> shift(Op.SHIFT_RIGHT);
    };
  }

  private Atom sum() {
    List<Atom> right = Var.operandsOf(b, Op.MULTIPLY);
    List<Atom> factors = right == null ? Var.operandsOf(a, Op.MULTIPLY) : right;
    return type == REAL && reals != Setting.Reals.AS_WRITTEN && factors != null
        ? op(Op.MULTIPLY_ADD, factors.getFirst(), factors.getLast(), right == null ? b : a)
        : op(Op.ADD, a, b);
  }

  private Atom times(Atom x, Atom y) {
    return type == INT ? checked(Op.MULTIPLY_EXACT, x, y) : op(Op.MULTIPLY, x, y);
  }

  private Atom negation() {
    return type == REAL
        ? op(Op.NEGATE, a)
        : type == INT
            ? checked(Op.SUBTRACT_EXACT, Constant.whole(0), a)
            : op(Op.SUBTRACT, Constant.whole(0), a);
  }

  /** Multiplies in the order that the interpreter does. */
  private Atom power() {
    if (!(b instanceof Constant exponent && b.range().within(0, LARGEST_UNROLLED_EXPONENT))) {
      Op power = type == INT ? Op.POWER : type == REAL ? Op.REAL_POWER : Op.WORD_POWER;
      return builder.op(power, a.kind(), List.of(a, b), Site.of(Fault.OVERFLOW, place));
    }
    Atom result = type == REAL ? Constant.real(1) : Constant.whole(1);
    Atom square = a;
    for (long rest = exponent.bits(); rest > 0; rest >>= 1) {
      result = (rest & 1) == 1 ? times(result, square) : result;
      square = rest > 1 ? times(square, square) : square;
    }
    return result;
  }

  private Atom extreme(Op ofNumbers, Op ofBools, Atom ifLess, Atom otherwise) {
    return switch (type) {
      case INT, REAL -> {
        Atom result = op(ofNumbers, compared(a), compared(b));
        numbers.add(result);
        yield result;
      }
      case WORD -> op(Op.SELECT, less(a, b), ifLess, otherwise);
      case BOOL -> op(ofBools, a, b);
    };
  }

  private Atom equal() {
    return type == BOOL ? op(Op.NOT, op(Op.XOR, a, b)) : op(Op.EQUAL, compared(a), compared(b));
  }

  private Atom less(Atom x, Atom y) {
    return switch (type) {
      case INT, REAL -> op(Op.LESS, compared(x), compared(y));
      case WORD -> op(Op.BELOW, x, y);
      case BOOL -> op(Op.AND, op(Op.NOT, x), y);
    };
  }

  private Atom atMost(Atom x, Atom y) {
    return type == INT || type == REAL
        ? op(Op.LESS_OR_EQUAL, compared(x), compared(y))
        : op(Op.NOT, less(y, x));
  }

  private Atom number() {
    return type == BOOL ? op(Op.SELECT, a, Constant.whole(1), Constant.whole(0)) : a;
  }

  private Atom wordAsInt() {
    builder.check(
        op(Op.LESS_OR_EQUAL, Constant.whole(0), a),
        new Site(place, n -> Fault.DOES_NOT_FIT.at(place, Long.toUnsignedString(n[0]), "Int")),
        List.of(a));
    return a;
  }

  private Atom shift(Op direction) {
    builder.check(
        op(Op.BELOW, b, Constant.whole(Long.SIZE)), Site.of(Fault.SHIFT_COUNT, place), List.of(b));
    return op(direction, a, builder.convert(Kind.INDEX, b));
  }

  private Atom watched(Atom result) {
    if (type == REAL && reals == Setting.Reals.WATCHED) {
      requireFinite(builder, result, place);
      numbers.add(result);
    }
    return result;
  }

  private Atom compared(Atom operand) {
    if (type == REAL && reals == Setting.Reals.WATCHED && !numbers.contains(operand)) {
      builder.check(op(Op.EQUAL, operand, operand), Site.of(Fault.OVERFLOW, place), List.of());
    }
    return operand;
  }

  /** Its failure is never shown: it only makes the run start again in the written order. */
  static void requireFinite(Builder builder, Atom real, Span place) {
    Atom finite =
        builder.op(Op.LESS_OR_EQUAL, builder.op(Op.ABS, real), Constant.real(Double.MAX_VALUE));
    builder.check(finite, Site.of(Fault.OVERFLOW, place), List.of());
  }

  private Atom checked(Op op, Atom... operands) {
    return builder.op(op, Kind.LONG, List.of(operands), Site.of(Fault.OVERFLOW, place));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
