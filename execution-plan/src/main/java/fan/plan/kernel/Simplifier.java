package fan.plan.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds constants, drops operations that do nothing, and drops the checks that ranges settle. */
final class Simplifier {
  private Simplifier() {}

  /** Null if the operation has to be done as it stands. */
  static @Nullable Atom simplify(Builder builder, Op op, Kind kind, List<Atom> operands) {
    if (operands.isEmpty()) {
      return null;
    }
    Atom a = operands.getFirst();
    Atom b = operands.getLast();
    if (op == Op.CONVERT) {
      return conversion(kind, a);
    }
    if (op == Op.SELECT) {
      return selection(builder, a, operands.get(1), b);
    }
    if (a.kind() == Kind.BOOL && kind == Kind.BOOL) {
      return logic(op, a, b);
    }
    if (a.kind() == Kind.REAL) {
      boolean neutral =
          a.equals(Constant.real(op == Op.ADD ? -0.0 : 1)) && (op == Op.ADD || op == Op.MULTIPLY);
      return neutral ? b : null;
    }
    if (!a.kind().isWhole() || operands.size() != 2) {
      return null;
    }
    return kind == Kind.BOOL ? comparison(op, a, b) : arithmetic(builder, op, kind, a, b);
  }

  private static @Nullable Atom selection(
      Builder builder, Atom condition, Atom first, Atom second) {
    if (condition instanceof Constant || first.equals(second)) {
      return condition.is(1) ? first : second;
    }
    if (first.equals(Constant.TRUE)) {
      return builder.op(Op.OR, condition, second);
    }
    return second.equals(Constant.FALSE) ? builder.op(Op.AND, condition, first) : null;
  }

  private static @Nullable Atom conversion(Kind kind, Atom value) {
    if (value.kind() == kind) {
      return value;
    }
    if (value instanceof Constant constant && value.kind().isWhole()) {
      return switch (kind) {
        case INDEX -> Constant.index((int) constant.bits());
        case LONG -> Constant.whole(constant.bits());
        default -> Constant.real((double) constant.bits());
      };
    }
    List<Atom> source = Var.operandsOf(value, Op.CONVERT);
    boolean lossless = kind == Kind.INDEX || kind.isMask();
    return source != null && lossless && source.getFirst().kind() == kind
        ? source.getFirst()
        : null;
  }

  private static @Nullable Atom logic(Op op, Atom a, Atom b) {
    if (op == Op.NOT) {
      return a instanceof Constant ? Constant.truth(a.is(0)) : null;
    }
    if (op != Op.AND && op != Op.OR) {
      return null;
    }
    long neutral = op == Op.AND ? 1 : 0;
    if (a instanceof Constant) {
      return a.is(neutral) ? b : a;
    }
    return b instanceof Constant ? (b.is(neutral) ? a : b) : null;
  }

  private static @Nullable Atom comparison(Op op, Atom a, Atom b) {
    Range x = a.range();
    Range y = b.range();
    boolean less = x.high() < y.low();
    boolean greater = x.low() > y.high();
    boolean atMost = a.equals(b) || x.high() <= y.low();
    boolean atLeast = a.equals(b) || x.low() >= y.high();
    return switch (op) {
      case EQUAL -> settled(atMost && atLeast, less || greater);
      case LESS -> settled(less, atLeast);
      case LESS_OR_EQUAL -> settled(atMost, greater);
      case BELOW -> x.low() >= 0 && y.low() >= 0 ? settled(less, atLeast) : null;
      default -> null;
    };
  }

  private static @Nullable Atom settled(boolean holds, boolean fails) {
    return holds || fails ? Constant.truth(holds) : null;
  }

  private static @Nullable Atom arithmetic(Builder builder, Op op, Kind kind, Atom a, Atom b) {
    Op wrapping = wrapping(op);
    boolean counts = op == Op.ADD_EXACT && b.is(1) && builder.isBelowSomething(a);
    if (counts || (wrapping != op && a.range().exactly(wrapping, b.range()).isPresent())) {
      return builder.op(wrapping, a, b);
    }
    if (op.nature() == Op.Nature.PURE) {
      Range range = rangeOf(op, kind, List.of(a, b));
      if (range.low() == range.high()) {
        return new Constant(kind, range.low());
      }
    }
    boolean powerOfTwo = b instanceof Constant by && by.bits() > 0 && Long.bitCount(by.bits()) == 1;
    Atom shift = Constant.index(Long.numberOfTrailingZeros(b.range().low()));
    Atom lowBits = new Constant(kind, b.range().low() - 1);
    return switch (op) {
      case ADD -> a.is(0) ? b : b.is(0) ? a : null;
      case SUBTRACT -> b.is(0) ? a : difference(kind, a, b);
      case MULTIPLY -> a.is(1) ? b : b.is(1) ? a : null;
      case MAX ->
          a.range().low() >= b.range().high() ? a : b.range().low() >= a.range().high() ? b : null;
      case MIN ->
          a.range().high() <= b.range().low() ? a : b.range().high() <= a.range().low() ? b : null;
      case DIV -> b.range().low() > 0 ? builder.op(Op.QUOTIENT, a, b) : null;
      case MOD -> b.range().low() > 0 ? builder.op(Op.REMAINDER, a, b) : null;
      case QUOTIENT -> powerOfTwo ? builder.op(Op.SHIFT_RIGHT_SIGNED, a, shift) : null;
      case WORD_DIV -> powerOfTwo ? builder.op(Op.SHIFT_RIGHT, a, shift) : null;
      case REMAINDER, WORD_MOD -> powerOfTwo ? builder.op(Op.AND, a, lowBits) : null;
      default -> null;
    };
  }

  private static @Nullable Atom difference(Kind kind, Atom a, Atom b) {
    List<Atom> terms = Var.operandsOf(a, Op.ADD);
    if (terms != null && terms.getFirst().equals(b)) {
      return terms.getLast();
    }
    return a.equals(b) ? new Constant(kind, 0) : null;
  }

  private static Op wrapping(Op op) {
    return switch (op) {
      case ADD_EXACT -> Op.ADD;
      case SUBTRACT_EXACT -> Op.SUBTRACT;
      case MULTIPLY_EXACT -> Op.MULTIPLY;
      default -> op;
    };
  }

  static Range rangeOf(Op op, Kind kind, List<Atom> operands) {
    Range any = Range.of(kind);
    if (!kind.isWhole() || operands.isEmpty()) {
      return op == Op.LANE_COUNT ? new Range(1, 64) : any;
    }
    Range a = operands.getFirst().range();
    Range b = operands.getLast().range();
    Range range =
        switch (op) {
          case ADD, SUBTRACT, MULTIPLY -> a.exactly(op, b).orElse(any);
          case MAX -> new Range(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
          case MIN -> new Range(Math.min(a.low(), b.low()), Math.min(a.high(), b.high()));
          case SELECT -> operands.get(1).range().union(b);
          case CONVERT -> operands.getFirst().kind().isWhole() ? a : any;
          case QUOTIENT -> quotient(a, b, any);
          case SHIFT_RIGHT_SIGNED ->
              b.low() == b.high() ? new Range(a.low() >> b.low(), a.high() >> b.low()) : any;
          case SHIFT_RIGHT -> b.within(1, 63) ? new Range(0, -1L >>> b.low()) : any;
          case REMAINDER, WRAP -> remainder(a, b, any);
          case AND ->
              b.low() >= 0 ? new Range(0, b.high()) : a.low() >= 0 ? new Range(0, a.high()) : any;
          case CLAIM_SIZE -> Range.SIZES;
          default -> any;
        };
    return range.within(any.low(), any.high()) ? range : any;
  }

  private static Range remainder(Range a, Range b, Range any) {
    if (a.low() == a.high() && b.low() == b.high() && b.low() > 0) {
      long exactly = Math.floorMod(a.low(), b.low());
      return new Range(exactly, exactly);
    }
    return b.low() >= 0 ? new Range(0, Math.max(0, b.high() - 1)) : any;
  }

  private static Range quotient(Range a, Range b, Range any) {
    if (b.low() > 0 && b.low() == b.high()) {
      return new Range(Math.floorDiv(a.low(), b.low()), Math.floorDiv(a.high(), b.low()));
    }
    return b.low() >= 0 ? a.union(new Range(0, 0)) : any;
  }
}
