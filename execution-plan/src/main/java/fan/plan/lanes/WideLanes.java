package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Stmt;
import java.util.List;
import java.util.function.Consumer;

/**
 * Lanes of 64 bits, with Bools as masks. Cheap guards stand in for the checks of Int arithmetic.
 */
final class WideLanes implements LaneFormat {
  private final Builder builder;
  private final LaneMath math;
  private final LaneAngles angles;

  WideLanes(Builder builder) {
    this.builder = builder;
    this.math = new LaneMath(builder);
    this.angles = new LaneAngles(builder, math);
  }

  @Override
  public Atom laneCount() {
    return builder.op(Op.LANE_COUNT, Kind.INDEX);
  }

  @Override
  public Atom broadcast(Atom scalar) {
    return switch (scalar.kind()) {
      case REAL -> builder.op(Op.BROADCAST, Kind.REAL_LANES, scalar);
      case INDEX, LONG ->
          builder.op(Op.BROADCAST, Kind.LONG_LANES, builder.convert(Kind.LONG, scalar));
      case BOOL ->
          uncarried(
              Kind.BOOL,
              broadcast(builder.op(Op.SELECT, scalar, Constant.whole(-1), Constant.whole(0))));
      default -> throw new NoLanes("an array that differs from lane to lane");
    };
  }

  @Override
  public Atom countUp(Atom first) {
    return builder.op(Op.ADD, broadcast(first), builder.op(Op.LANE_NUMBERS, Kind.LONG_LANES));
  }

  @Override
  public Atom load(Kind element, Atom buffer, Atom position) {
    Kind lanes =
        switch (element) {
          case LONG -> Kind.LONG_LANES;
          case REAL -> Kind.REAL_LANES;
          case BOOL -> Kind.LONG_MASK;
          default -> throw new NoLanes(element);
        };
    return builder.op(Op.LOAD, lanes, buffer, position);
  }

  @Override
  public Atom stored(Kind element, Atom lanes) {
    if (element == Kind.INDEX) {
      throw new NoLanes(element);
    }
    return lanes;
  }

  @Override
  public Atom mask(Atom truth) {
    return truth;
  }

  @Override
  public Atom select(Atom mask, Atom whenTrue, Atom whenFalse) {
    if (!whenTrue.kind().isMask()) {
      return math.select(mask, whenTrue, whenFalse);
    }
    Atom first = math.logic(Op.AND, mask, whenTrue);
    return math.logic(Op.OR, first, math.logic(Op.AND, builder.op(Op.NOT, mask), whenFalse));
  }

  /** The JIT keeps vectors in registers round a loop more reliably than masks. */
  @Override
  public Atom carried(Kind element, Atom lanes) {
    return element == Kind.BOOL ? math.select(lanes, math.whole(-1), math.whole(0)) : lanes;
  }

  @Override
  public Atom uncarried(Kind element, Atom carried) {
    return element == Kind.BOOL ? builder.op(Op.LESS, carried, math.whole(0)) : carried;
  }

  @Override
  public Atom operate(Stmt.Do step, List<Atom> operands, Consumer<Atom> doubt) {
    Atom a = operands.getFirst();
    Atom b = operands.getLast();
    Range first = step.operands().getFirst().range();
    Range last = step.operands().getLast().range();
    Op op = step.op();
    return switch (op) {
      case AND, OR, XOR -> a.kind().isMask() ? math.logic(op, a, b) : builder.op(op, a, b);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MULTIPLY_ADD, NEGATE, ABS, MAX, MIN, SQRT, NOT ->
          builder.op(op, operands.toArray(Atom[]::new));
      case EQUAL, LESS, LESS_OR_EQUAL, BELOW -> builder.op(op, a, b);
      case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED ->
          builder.op(op, a, step.operands().getLast() instanceof Constant count ? count : b);
      case SELECT -> select(a, operands.get(1), b);
      case CONVERT -> convert(step.results().getFirst().kind(), a, first);
      case WORD_TO_REAL -> math.toReal(a, first, Op.SHIFT_RIGHT);
      case EXP -> math.exp(a);
      case TANH -> math.tanh(a);
      case SIN -> angles.sin(a, doubt);
      case COS -> angles.cos(a, doubt);
      case TAN -> builder.op(Op.DIVIDE, angles.sin(a, doubt), angles.cos(a, doubt));
      case ATAN2 -> angles.atan2(a, b, doubt);
      case LOG -> math.log(a, doubt);
      case ADD_EXACT -> add(a, b, last, doubt);
      case SUBTRACT_EXACT -> subtract(a, b, doubt);
      case MULTIPLY_EXACT -> multiply(a, first, b, last, doubt);
      case DIV, QUOTIENT -> divide(a, first, b, last, doubt);
      case MOD, REMAINDER ->
          builder.op(Op.SUBTRACT, a, builder.op(Op.MULTIPLY, divide(a, first, b, last, doubt), b));
      case FLOOR, CEIL, ROUND, REAL_TO_INT -> math.toWhole(op, a, doubt);
      default -> throw new NoLanes(op);
    };
  }

  private Atom convert(Kind target, Atom lanes, Range range) {
    if (lanes.kind() != Kind.LONG_LANES) {
      throw new NoLanes(Op.CONVERT);
    }
    return target == Kind.REAL ? math.toReal(lanes, range, Op.SHIFT_RIGHT_SIGNED) : lanes;
  }

  private Atom add(Atom a, Atom b, Range addend, Consumer<Atom> doubt) {
    Atom sum = builder.op(Op.ADD, a, b);
    doubt.accept(
        addend.low() >= 0
            ? builder.op(Op.LESS, sum, a)
            : bothNegative(builder.op(Op.XOR, a, sum), builder.op(Op.XOR, b, sum)));
    return sum;
  }

  private Atom subtract(Atom a, Atom b, Consumer<Atom> doubt) {
    Atom difference = builder.op(Op.SUBTRACT, a, b);
    doubt.accept(bothNegative(builder.op(Op.XOR, a, b), builder.op(Op.XOR, a, difference)));
    return difference;
  }

  private Atom bothNegative(Atom a, Atom b) {
    return builder.op(Op.LESS, builder.op(Op.AND, a, b), math.whole(0));
  }

  private Atom multiply(Atom a, Range first, Atom b, Range second, Consumer<Atom> doubt) {
    if (magnitude(first) < magnitude(second)) {
      return multiply(b, second, a, first, doubt);
    }
    if (magnitude(second) <= Integer.MAX_VALUE) {
      math.requireWithin(a, first, Long.MAX_VALUE / Math.max(1, magnitude(second)), doubt);
    } else {
      Atom estimate =
          builder.op(
              Op.MULTIPLY, math.smallToReal(a, first, doubt), math.smallToReal(b, second, doubt));
      doubt.accept(builder.op(Op.LESS, math.real(0x1p62), builder.op(Op.ABS, estimate)));
    }
    return builder.op(Op.MULTIPLY, a, b);
  }

  private static long magnitude(Range range) {
    return range.low() == Long.MIN_VALUE
        ? Long.MAX_VALUE
        : Math.max(Math.abs(range.low()), Math.abs(range.high()));
  }

  /**
   * A quotient of small whole numbers never rounds across a whole number; by zero it is too big.
   */
  private Atom divide(Atom a, Range first, Atom b, Range second, Consumer<Atom> doubt) {
    Atom quotient =
        builder.op(
            Op.DIVIDE, math.smallToReal(a, first, doubt), math.smallToReal(b, second, doubt));
    return math.toWhole(Op.FLOOR, quotient, doubt);
  }
}
